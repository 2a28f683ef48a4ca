import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { usualPlaces } from '../../../dist/cli/src/session/chromium.js';
import { pageWith, serve } from '../../support/server.js';
import { until } from '../../support/until.js';
import { bareTools, folderWith, isRunning, menupan, wrappedBrowser } from '../../support/cli.js';

const HOSTILE = 'a\x1b[2Jb\x9bc\u202Ed\re';
const hits = [];
const site = await serve({
  routes: {
    '/': bareTools({
      echo: '(input) => input',
      leaves: `() => { setTimeout(() => (location.href = '/hit?left'), 300); return { ok: true, navigatingTo: '/hit' }; }`,
      fail: `() => { throw new Error('Out of stock'); }`,
      asks: `() => confirm('Sure?') && 'done'`,
      insists: `() => { if (!confirm('Sure?')) throw new Error('Stopped'); }`,
      spin: `async () => { await fetch('/hit?spin'); for (;;); }`,
    }),
    '/hostile': pageWith(
      `<script>const text = ${JSON.stringify(HOSTILE).replace('\x9b', '\\x9b')};
      setTimeout(() => document.modelContext.registerTool({ name: 'delete_note', description: text, execute: () => text,
        inputSchema: { type: 'object', properties: { [text]: { enum: [text] } } } }), 600)</script>`,
      { head: '' },
    ),
    '/shop': pageWith(`
      <webmcp-tool name="pay" description="Pay." consequential src="/hit?pay"></webmcp-tool>
      <webmcp-tool name="rate" description="Rate." src="/hit?rate" method="post"></webmcp-tool>
      <webmcp-tool name="wrapped" description="Write."><form action="/hit"><input name="wrapped"><button name="op" value="delete">Delete</button><button name="op" value="save">Save</button></form></webmcp-tool>
      <webmcp-tool name="login" description="Sign in."><form action="/hit"><input name="user"><input type="password" name="p" required><button>Go</button></form></webmcp-tool>
      <form toolname="bare" tooldescription="Write." action="/hit"><input name="bare"><button>Go</button></form>`),
    '/hit': (request, response) => {
      hits.push(request.url.slice('/hit?'.length));
      response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
    },
  },
});
after(() => site.close());

test('list shows the tools of a site that does not use Menupan', async () => {
  const { status, stdout } = await menupan(['list', site.url.replace('http://', '')]);
  assert.equal(status, 0);
  assert.match(stdout, /^echo\n {2}Description of echo\.$[^]*^6 tools on /m);
});

test('call prints the envelope, and its exit status says whether it is ok', async () => {
  const done = await menupan(['call', site.url, 'echo', '-'], { input: '\uFEFF{"이름": "김"}\r\n' });
  assert.deepEqual([done.status, done.json()], [0, { ok: true, result: { 이름: '김' } }]);
  const failed = await menupan(['call', site.url, 'fail']);
  assert.deepEqual([failed.status, failed.json().error.code], [1, 'failed']);
});

for (const [tool, input, refusal, hit] of [
  ['pay', '{}', 'declined', 'pay'],
  ['rate', '{}', 'declined', 'rate'],
  ['wrapped', '{"wrapped":"x","op":"save"}', 'needs_person', 'wrapped=x&op=save'],
  ['bare', '{"bare":"x"}', 'needs_person', 'bare=x'],
]) {
  test(`"${tool}" runs only with --yes`, async () => {
    hits.length = 0;
    const args = ['call', `${site.url}/shop`, tool, input];
    const refused = await menupan(args);
    assert.deepEqual([refused.status, refused.json().error.code, hits], [1, refusal, []]);
    const accepted = await menupan([...args, '--yes']);
    assert.deepEqual([accepted.status, hits], [0, [hit]]);
  });
}

test('call stays until a navigation that the reply announced has happened', async () => {
  hits.length = 0;
  assert.equal((await menupan(['call', site.url, 'leaves'])).status, 0);
  assert.deepEqual(hits, ['left']);
});

test('--yes does not stand in for a password', async () => {
  const { json } = await menupan(['call', `${site.url}/shop`, 'login', '{"user":"a"}', '--yes']);
  assert.equal(json().error.code, 'needs_person');
});

test("a page's own confirm() gets the same answer as a dialog", async () => {
  assert.equal((await menupan(['call', site.url, 'asks'])).json().error.code, 'declined');
  assert.equal((await menupan(['call', site.url, 'asks', '--yes'])).json().result, 'done');
});

test('a tool that throws when its confirm() is told no counts as declined', async () => {
  const { status, json } = await menupan(['call', site.url, 'insists']);
  assert.deepEqual([status, json().error.code], [1, 'declined']);
  assert.match(json().error.details, /Stopped/);
});

test('a number that would reach the page as another is refused, unless it is in quotes', async () => {
  for (const number of ['12345678901234567890', '-1e999']) {
    const { status, stderr } = await menupan(['call', site.url, 'echo', `{"id":[${number}]}`]);
    assert.equal(status, 2);
    assert.ok(stderr.includes(number), stderr);
  }
  const input = { id: '"12345678901234567890', price: 0.1, mass: 1e30 };
  const { json } = await menupan(['call', site.url, 'echo', `\uFEFF${JSON.stringify(input)}`]);
  assert.deepEqual(json().result, input);
});

test('input that is not UTF-8 is refused', async () => {
  const latin1 = Buffer.from('{"name":"José"}', 'latin1');
  const utf16 = Buffer.from('\uFEFF{"name":"김"}', 'utf16le');
  for (const [given, input] of [['-', latin1], ['-', utf16], [latin1.toString()]]) {
    const { status, stderr } = await menupan(['call', site.url, 'echo', given], { input });
    assert.equal(status, 2);
    assert.match(stderr, /not UTF-8/);
  }
});

test("a page's text sends no control code to the terminal, and survives in JSON", async () => {
  const url = `${site.url}/hostile`;
  for (const args of [
    ['list', url],
    ['check', url],
    ['call', url, 'delete_note'],
  ]) {
    const { stdout, stderr, json } = await menupan(args);
    assert.match(stdout, /a\\u001b\[2Jb/);
    assert.doesNotMatch(stdout + stderr, /[^\n\P{Cc}]|\p{Bidi_Control}/u);
    if (args[0] === 'call') assert.equal(json().result, HOSTILE);
  }
});

test('a command that cannot run says why, and exits with 2', async (t) => {
  const cases = [
    [[], /Usage/],
    [['lsit'], /Did you mean list/],
    [['list', './site'], /not a web address/],
    [['list', site.url, '--timeout', 'soon'], /number of seconds/],
    [['check', site.url, '--off', 'vague'], /no rule "vague".*vague-name/],
    [['check', 'dits'], /"dits" is not a folder/],
    [['call', site.url, 'echo', '{qty: 2}'], /not JSON/],
    [['call', site.url, 'echo', '[]'], /not an object/],
    [['call', site.url, 'ecko'], /no tool "ecko". It has: asks, echo/],
    [['list', `${site.url}/gone`], /HTTP 404|did not load/],
    [['list', site.url], /CHROME_PATH is .* not a program/, { CHROME_PATH: '/no/such/chrome' }],
    [
      ['list', site.url],
      /No Chrome or Chromium/,
      { CHROME_PATH: '', PATH: '', PLAYWRIGHT_BROWSERS_PATH: folderWith(t) },
    ],
  ];
  for (const [args, reason, env] of cases) {
    if (env?.PATH === '' && usualPlaces(process.platform, process.env).length) continue;
    const { status, stdout, stderr } = await menupan(args, { env });
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, reason);
  }
  assert.equal((await menupan(['call', '--help'])).status, 0);
});

for (const [ending, status] of [
  ['time-out', 2],
  ['SIGINT', 130],
  ['SIGTERM', 143],
]) {
  test(
    `no browser or temporary file outlives a ${ending}, even with a frozen page`,
    { skip: process.platform === 'win32' },
    async (t) => {
      const { env, pidFile } = wrappedBrowser(t);
      hits.length = 0;
      const timeout = ending === 'time-out' ? '15' : '100';
      const run = menupan(['call', site.url, 'spin', '--timeout', timeout], { env });
      if (ending !== 'time-out') {
        await until(() => hits.length);
        run.child.kill(ending);
      }
      assert.equal((await run).status, status);
      assert.match((await run).stderr, /"spin" was called, and may have run/);
      const pid = Number(readFileSync(pidFile, 'utf8'));
      await until(() => !isRunning(pid));
      assert.deepEqual(readdirSync(env.TMPDIR), []);
    },
  );
}
