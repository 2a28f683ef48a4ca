// These tests share one project, which has the packed tarball installed.
import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { open } from '../support/hosts.js';
import { ROOT, serve } from '../support/server.js';
import { blocksIn, examplesIn } from './markdown.js';
import { folderWith, pack, run, writeFiles } from './project.js';

const TYPE_CHECKS = `
import { register, ToolError, type ToolContext, type ToolResult } from 'menupan';
import 'menupan/elements';
import 'virtual:webmcp';
import webmcp from 'menupan/vite';
import type { connect } from 'menupan/testing';

void register({
  name: 'double',
  description: 'Double a number.',
  inputSchema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  execute(input, context: ToolContext) {
    // @ts-expect-error the schema makes it a number
    input.n.toUpperCase();
    if (context.signal.aborted) throw new ToolError('Stopped.', { code: 'stopped' });
  },
});
// @ts-expect-error it is called execute
void register({ name: 'a', description: 'b', handler() {} });
// @ts-expect-error no such option
webmcp({ manfiest: false });
// @ts-expect-error a success has no error
export const wrong: ToolResult = { ok: true, error: 1 };
export const off: boolean | undefined = document.createElement('webmcp-tool').disabled;
export type Agent = Awaited<ReturnType<typeof connect>>;
`;

const project = folderWith({
  'package.json': '{ "type": "module", "private": true }',
  'index.html': '<!doctype html><title>Shop</title>',
});
const { tarball, files } = await pack();
await run(project, 'npm', 'install', 'vite@8', tarball);

/** Runs a command that a package has installed in `dir`. */
const runBin = (dir, name, ...args) => run(dir, join(dir, 'node_modules/.bin', name), ...args);

async function urlOf(t, dir) {
  const site = await serve({ dir });
  t.after(() => site.close());
  return site.url;
}

for (const page of ['README.md', 'docs/ko/quick-start.md']) {
  const { 'index.html': html, ...sources } = examplesIn(page);

  test(`the typed function of ${page} builds, asks and runs`, async (t) => {
    writeFiles(project, sources);
    await runBin(project, 'vite', 'build');
    const { agent, errors } = await open(t, 'native', await urlOf(t, join(project, 'dist')));
    const [reply] = await Promise.all([agent.call('add_to_cart', { productId: 'mug' }), agent.accept()]);
    assert.deepEqual(reply, { ok: true, result: { productId: 'mug', qty: 1 } });
    assert.deepEqual(errors, []);
  });

  test(`the HTML of ${page} offers the site and the form`, async (t) => {
    const plain = folderWith({ 'index.html': html, 'flights.html': '<p id="results">07:40, $72</p>' });
    const { agent, errors } = await open(t, 'native', await urlOf(t, plain));
    assert.deepEqual((await agent.call('search_flights', { to: 'Jeju', date: '2027-05-01' })).result, {
      text: '07:40, $72',
      url: '/flights.html?to=Jeju&date=2027-05-01',
    });
    assert.equal((await agent.call('read_page', { url: '/flights.html' })).result.text, '07:40, $72');
    assert.deepEqual(errors, []);
  });

  test(`${page} names the tarball that npm packs`, () => {
    const commands = blocksIn(page).find(({ language }) => language === 'sh').code;
    assert.deepEqual([...new Set(commands.match(/[\w.-]+\.tgz/g))], [basename(tarball)]);
  });
}

test("a project's TypeScript sees the package's types", async () => {
  const compilerOptions = {
    strict: true,
    module: 'preserve',
    target: 'es2022',
    noEmit: true,
    skipLibCheck: true,
    types: ['menupan/client'],
  };
  writeFiles(project, {
    'types/checks.ts': TYPE_CHECKS,
    'types/tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  assert.equal(await runBin(project, 'tsc', '--project', 'types'), '');
});

test('publint and Are the Types Wrong find nothing', async () => {
  assert.match(await runBin(ROOT, 'publint', 'run', '--strict', tarball), /All good/);
  assert.match(
    await runBin(ROOT, 'attw', tarball, '--profile', 'esm-only', '--format', 'ascii'),
    /No problems found|ignoring resolutions/,
  );
});

test('the tarball holds the built package and the licences of what it bundles, and nothing else', () => {
  assert.deepEqual(files.filter((file) => !file.startsWith('dist/')).sort(), [
    'LICENSE',
    'README.md',
    'package.json',
  ]);
  assert.deepEqual(
    files.filter((file) => /\.map$|\.test\.|(?<!\.d)\.ts$/.test(file)),
    [],
  );
  assert.ok(files.includes('dist/browser/webmcp.js'));
  assert.equal(files.filter((file) => file.endsWith('THIRD-PARTY-LICENSES.txt')).length, 2);
});
