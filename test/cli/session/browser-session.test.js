import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, beforeEach, test } from 'node:test';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../../dist/cli/src/session/chromium.js';
import { pageWith, serve } from '../../support/server.js';
import { until } from '../../support/until.js';
import { mcpFor } from '../../support/mcp-client.js';
import {
  bareTools,
  describedTools,
  folderWith,
  menupan,
  recording,
  wrappedBrowser,
} from '../../support/cli.js';

const hits = [];
const account = pageWith(`
  <webmcp-tool name="read_name" description="Read the name of the person who is signed in." readonly result-from="h1"></webmcp-tool>
  <webmcp-tool name="pay_bill" description="Pay this month's bill from the card on file." consequential src="/hit?pay"></webmcp-tool>
  <h1>Kim</h1><textarea aria-label="Draft"></textarea>`);
const site = await serve({
  routes: {
    '/account': (request, response) =>
      request.headers.cookie === 'user=kim'
        ? response.writeHead(200, { 'content-type': 'text/html' }).end(account)
        : response.writeHead(302, { location: '/login' }).end(),
    '/login': bareTools({ sign_in: `() => void (document.cookie = 'user=kim; max-age=3600')` }),
    '/plain': describedTools([
      {
        name: 'wipe',
        annotations: { consequentialHint: true },
        execute: `async () => void (await fetch('/hit?wipe'))`,
      },
    ]),
    '/hit': recording(hits),
    '/tools.json': JSON.stringify({ tools: [{ name: 'wipe', pages: ['/plain'] }] }),
    '/draft': account.replace('<title>', '<link rel="webmcp" href="/tools.json"><title>'),
  },
});
after(() => site.close());
beforeEach(() => void (hits.length = 0));

const url = `${site.url}/account`;
const COOKIE = { name: 'user', value: 'kim', domain: '127.0.0.1', path: '/' };

async function assertSignedIn(t, ...flags) {
  const listed = await menupan(['list', url, ...flags]);
  assert.match(listed.stdout, /^read_name/m, listed.stderr);
  assert.doesNotMatch(listed.stderr, /redirected/);
  assert.match((await menupan(['call', url, 'read_name', ...flags])).json().result.text, /Kim/);
  assert.equal((await menupan(['check', url, ...flags])).stdout, 'No findings\n');
  const mcp = await mcpFor(t, [url, ...flags]);
  assert.match((await mcp.call('read_name')).result.text, /Kim/);
  await mcp.close();
}

/** A browser that the person is using, signed in, and the flags that attach to it. */
async function runningBrowser(t) {
  // The browser must close before its folder is removed, so this hook comes first.
  t.after(() => context.close());
  const profile = folderWith(t);
  const context = await chromium.launchPersistentContext(
    profile,
    launchOptions({ args: ['--remote-debugging-port=0'] }),
  );
  context.on('dialog', () => {});
  await context.addCookies([COOKIE]);
  const portFile = join(profile, 'DevToolsActivePort');
  const port = await until(() => existsSync(portFile) && readFileSync(portFile, 'utf8').split('\n')[0]);
  return { context, flags: ['--cdp', `127.0.0.1:${port}`] };
}

test('a command says when the page was redirected', async (t) => {
  const notice = /account redirected to .*\/login\. .*--storage-state/;
  const { stdout, stderr } = await menupan(['list', url]);
  assert.match(stderr, notice);
  assert.match(stdout, /1 tool on .*\/login/);
  const mcp = await mcpFor(t, [url]);
  assert.equal((await mcp.call('read_name')).news, 'Now on /login');
  await until(() => notice.test(mcp.stderr));
});

test('--storage-state signs every command in, also from a file that Windows saved', async (t) => {
  const json = JSON.stringify({ cookies: [COOKIE], origins: [] }, null, 2);
  const dir = folderWith(t, { 'state.json': `\uFEFF${json.replaceAll('\n', '\r\n')}` });
  await assertSignedIn(t, '--storage-state', join(dir, 'state.json'));
});

test('--profile keeps a sign-in from one command for the next', async (t) => {
  const home = folderWith(t);
  await menupan(['call', url, 'sign_in', '--profile', '~/profile'], {
    env: { HOME: home, USERPROFILE: home },
  });
  await assertSignedIn(t, '--profile', join(home, 'profile'));
});

test("--cdp uses the person's sign-in, and leaves their browser, tabs and dialogs as they were", async (t) => {
  const { context, flags } = await runningBrowser(t);
  const [own] = context.pages();
  await assertSignedIn(t, ...flags);
  await until(() => context.pages().length === 1);

  const mcp = await mcpFor(t, [url, ...flags, '--yes']);
  await mcp.tools();
  const opening = own.waitForEvent('dialog');
  const answer = own.evaluate(() => prompt('Yours?'));
  const dialog = await opening;
  assert.equal((await mcp.call('pay_bill')).ok, true);
  await dialog.accept('mine');
  assert.equal(await answer, 'mine');
  process.kill(mcp.transport.pid, 'SIGINT');
  await until(() => context.pages().length === 1);
  assert.equal(await own.evaluate('location.href'), 'about:blank');
});

test('in a window, the page asks the person, and their unsaved input is not left unasked', async (t) => {
  const { context, flags } = await runningBrowser(t);
  const mcp = await mcpFor(t, [`${site.url}/draft`, ...flags]);
  const [page] = await Promise.all([context.waitForEvent('page'), mcp.tools()]);
  const [paid] = await Promise.all([
    mcp.call('pay_bill'),
    page.getByRole('button', { name: 'Accept' }).click(),
  ]);
  assert.deepEqual([paid.ok, hits], [true, ['pay']]);

  await page.getByLabel('Draft').pressSequentially('Dear');
  const asked = [];
  let isAccepted = false;
  page.on(
    'dialog',
    (dialog) => (asked.push(dialog.message()), isAccepted ? dialog.accept() : dialog.dismiss()),
  );
  assert.equal((await mcp.call('wipe')).error.code, 'declined');
  assert.equal(await page.getByLabel('Draft').inputValue(), 'Dear');
  isAccepted = true;
  assert.equal((await mcp.call('wipe')).ok, true);
  assert.deepEqual(
    [asked.map((text) => /unsaved input|Allow "wipe"/.exec(text)[0]), hits],
    [
      ['unsaved input', 'unsaved input', 'Allow "wipe"'],
      ['pay', 'wipe'],
    ],
  );
});

test('a tab in which the person has typed outlives the server', async (t) => {
  const { context, flags } = await runningBrowser(t);
  const mcp = await mcpFor(t, [url, ...flags]);
  const [page] = await Promise.all([context.waitForEvent('page'), mcp.tools()]);
  await page.getByLabel('Draft').pressSequentially('Dear');
  await mcp.close();
  assert.equal(await page.getByLabel('Draft').inputValue(), 'Dear');
});

test('--headed starts a browser with a window', { skip: process.platform !== 'linux' }, async (t) => {
  site.routes['/agent'] = bareTools({ read_agent: '() => navigator.userAgent' });
  // This platform draws windows without a display.
  const { env } = wrappedBrowser(t, '--ozone-platform=headless');
  const args = ['call', `${site.url}/agent`, 'read_agent', '--headed'];
  assert.match((await menupan(args, { env })).json().result, / Chrome\//);
  const { stderr } = await menupan(args, { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
  assert.match(stderr, /--headed needs a display/);
});

test('a session that cannot start says why, and never quotes the storage state', async (t) => {
  const dir = folderWith(t, {
    'cut.json': '{"cookies": [{"value": hush',
    'other.json': '{"name": "hush"}',
    'wide.json': Buffer.from('\uFEFF{"cookies":[]}', 'utf16le'),
    'cookie.json': '{"cookies": [{"name": "a", "value": "hush"}]}',
  });
  const busy = await mcpFor(t, [url, '--profile', join(dir, 'busy')]);
  await busy.tools();
  for (const [args, reason] of [
    [['mcp', url, '--storage-state', 'none.json'], /none\.json cannot be read/],
    [['mcp', url, '--storage-state', 'cut.json'], /not a storage state/],
    [['mcp', url, '--storage-state', 'other.json'], /not a storage state/],
    [['mcp', url, '--storage-state', 'wide.json'], /not UTF-8/],
    [['list', url, '--storage-state', 'cookie.json'], /refused the storage state/],
    [['list', url, '--storage-state', 'cut.json', '--profile', 'p'], /cannot be used with/],
    [['list', url, '--cdp', site.url, '--headed'], /cannot be used with/],
    [['list', url, '--cdp', site.url], /No browser answered.*--remote-debugging-port/],
    [['list', url, '--profile', 'busy'], /another browser is using/],
    [['list', url, '--profile', 'cut.json'], /--profile folder/],
    [['check', '.', '--headed'], /no effect/],
  ]) {
    const { status, stdout, stderr } = await menupan(args, { cwd: dir });
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, reason);
    assert.doesNotMatch(stderr, /hush/);
  }
  await busy.close();
});
