// The command line, from start to exit, beside a Node process that does nothing.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { pageWith, ROOT, serve } from '../support/server.js';

const RUNS = 3;
const BIN = `${ROOT}dist/cli/src/bin.js`;

/** An article of about 20 KB, with the layout's search form and a tool of its own. */
const article = (n) =>
  pageWith(`
    <webmcp-tool name="search_posts" description="Search posts by keyword." readonly autosubmit>
      <form action="/search"><label>Keyword <input name="q" required></label><button>Search</button></form>
    </webmcp-tool>
    <webmcp-tool name="read_post_${n}" description="Read the text of post ${n}." readonly result-from="h1"></webmcp-tool>
    <h1>Post ${n}</h1>${'<p>Some <em>words</em> of the post, with <a href="/">a link</a>, and then a few more words to read.</p>'.repeat(200)}`);

async function medianMs(args) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await promisify(execFile)(process.execPath, args);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

const idle = await medianMs(['--eval', '']);
const rows = { 'node alone': { ms: Math.round(idle), 'times node': 1 } };
async function measure(label, ...args) {
  const ms = await medianMs([BIN, ...args]);
  rows[label] = { ms: Math.round(ms), 'times node': Number((ms / idle).toFixed(1)) };
}

const dir = mkdtempSync(join(tmpdir(), 'menupan-bench-'));
const site = await serve({ dir });
try {
  await measure('--help', '--help');
  for (const pages of [10, 1000]) {
    for (let n = 0; n < pages; n++) {
      mkdirSync(join(dir, `${n}`), { recursive: true });
      writeFileSync(join(dir, `${n}/index.html`), article(n));
    }
    await measure(`manifest, ${pages} pages`, 'manifest', dir);
    await measure(`check, ${pages} pages`, 'check', dir);
  }
  await measure('list <url>', 'list', `${site.url}/0/`);
  await measure('call <url>', 'call', `${site.url}/0/`, 'read_post_0');
  await measure('check <url>', 'check', `${site.url}/0/`);
} finally {
  await site.close();
  rmSync(dir, { recursive: true });
}
console.log(`The command line (median of ${RUNS})`);
console.table(rows);
