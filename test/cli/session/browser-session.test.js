import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { BrowserSession } from '../../../dist/cli/src/session/browser-session.js';
import {
  bareTools,
  describedTools,
  folderWith,
  menupan,
  runningBrowser,
  siteFor,
} from '../../support/cli.js';
import { mcpFor } from '../../support/mcp-client.js';
import { pageWith } from '../../support/server.js';
import { until } from '../../support/until.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

const account = pageWith(`
  <webmcp-tool name="read_name" description="Read the name of the person who is signed in." readonly result-from="h1"></webmcp-tool>
  <webmcp-tool name="pay_bill" description="Pay this month's bill from the card on file." consequential src="/hit?pay"></webmcp-tool>
  <h1>Kim</h1><textarea aria-label="Draft"></textarea>`);
const PAGES = {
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
  '/tools.json': JSON.stringify({ tools: [{ name: 'wipe', pages: ['/plain'] }] }),
  '/draft': account.replace('<title>', '<link rel="webmcp" href="/tools.json"><title>'),
};

const url = `${(await siteFor({ after }, PAGES)).url}/account`;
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

/** A browser in which the person is signed in, and the flags that attach to it. */
async function signedInBrowser(t) {
  const { context, cdp } = await runningBrowser(t);
  await context.addCookies([COOKIE]);
  return { context, flags: ['--cdp', cdp] };
}

describe("signing in, and using the person's browser", SIDE_BY_SIDE, () => {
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
    const { context, flags } = await signedInBrowser(t);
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
    const { context, flags } = await signedInBrowser(t);
    const { url: origin, hits } = await siteFor(t, PAGES);
    const mcp = await mcpFor(t, [`${origin}/draft`, ...flags]);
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
    const { context, flags } = await signedInBrowser(t);
    const mcp = await mcpFor(t, [url, ...flags]);
    const [page] = await Promise.all([context.waitForEvent('page'), mcp.tools()]);
    await page.getByLabel('Draft').pressSequentially('Dear');
    await mcp.close();
    assert.equal(await page.getByLabel('Draft').inputValue(), 'Dear');
  });
});

test('a tab that never opens fails one attempt, and the next attempt opens another', async (t) => {
  const session = new BrowserSession({});
  t.after(() => session.dispose());
  const { page } = await session.tab();
  await page.close();
  const { mock } = t.mock.method(page.context(), 'newPage', () => new Promise(() => {}), { times: 1 });

  t.mock.timers.enable({ apis: ['setTimeout'] });
  const attempt = session.tab();
  assert.equal(mock.callCount(), 1);
  t.mock.timers.tick(30_000);
  await assert.rejects(attempt, /did not open a tab within 30 s/);
  t.mock.timers.reset();
  assert.equal(await (await session.tab()).page.evaluate('1 + 1'), 2);
});
