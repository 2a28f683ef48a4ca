import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { until } from '../../support/until.js';
import { mcpFor } from '../../support/mcp-client.js';
import { bareTools, isRunning, siteFor, wrappedBrowser } from '../../support/cli.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

const page = bareTools({
  where: '() => location.pathname',
  fetches: `async () => (await fetch('/hit')).status`,
  hang: `async () => { await fetch('/hit?hang'); return new Promise(() => {}); }`,
  spin: `async () => { await fetch('/hit?spin'); for (;;); }`,
  move: `() => { setTimeout(() => (location.href = '/other'), 50); return { ok: true, navigatingTo: '/other' }; }`,
});

const onPosix = { skip: process.platform === 'win32' };

/** The running processes of a browser, which leads a process group of its own. */
function processesOf(browser) {
  const lines = execFileSync('ps', ['-Aww', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' }).split(
    '\n',
  );
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, group, state]) => Number(group) === browser && !state.startsWith('Z'))
    .map(([pid, , , ...args]) => ({ pid: Number(pid), isRenderer: args.includes('--type=renderer') }));
}

/** Starts a server whose browser can be found, so that a test can crash it. */
async function startWatched(t) {
  const { url, hits } = await siteFor(t, { '/': page, '/other': page });
  const { env, pidFile } = wrappedBrowser(t);
  const mcp = await mcpFor(t, [url], { env });
  await mcp.tools();
  const browser = () => Number(readFileSync(pidFile, 'utf8'));
  async function assertNothingLeft(server) {
    await until(() => !isRunning(server) && !processesOf(browser()).length);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
  }
  return { mcp, hits, browser, assertNothingLeft };
}

const CRASHES = {
  tab: (browser) =>
    processesOf(browser).forEach(({ pid, isRenderer }) => isRenderer && process.kill(pid, 'SIGKILL')),
  browser: (browser) => process.kill(browser, 'SIGKILL'),
};

describe("the MCP server's lifetime", SIDE_BY_SIDE, () => {
  for (const [part, crash] of Object.entries(CRASHES)) {
    test(
      `a crashed ${part} fails its call, is restarted for the next, and replays nothing`,
      onPosix,
      async (t) => {
        const { mcp, hits, browser, assertNothingLeft } = await startWatched(t);
        const call = mcp.call('hang');
        await until(() => hits.length);
        crash(browser());
        const { isError, error } = await call;
        assert.equal(isError, true);
        assert.match(error.message, /crashed.*may have run/);
        assert.equal((await mcp.call('where')).result, '/');
        assert.deepEqual(hits, ['hang']);
        const server = mcp.transport.pid;
        await mcp.close();
        await assertNothingLeft(server);
      },
    );
  }

  test(
    'after a crash between calls, a call does not act on a page that the agent does not expect',
    onPosix,
    async (t) => {
      const { mcp, hits, browser } = await startWatched(t);
      await mcp.call('move');
      const crashed = browser();
      CRASHES.browser(crashed);
      await until(() => !processesOf(crashed).length);
      const { error, news } = await mcp.call('fetches');
      assert.match(error.message, /start again.*Nothing ran/);
      assert.match(news, /had crashed.*\nNow on \/$/);
      assert.deepEqual(hits, []);
      assert.equal((await mcp.call('fetches')).result, 200);
    },
  );

  test('a frozen page is replaced once its call is given up', onPosix, async (t) => {
    const { mcp, hits } = await startWatched(t);
    const controller = new AbortController();
    const call = assert.rejects(mcp.call('spin', {}, { signal: controller.signal }));
    await until(() => hits.length);
    controller.abort();
    await call;
    assert.equal((await mcp.call('where')).result, '/');
    assert.deepEqual(hits, ['spin']);
  });

  test('a signal in mid-call leaves no process or temporary folder', onPosix, async (t) => {
    const { mcp, hits, assertNothingLeft } = await startWatched(t);
    const call = assert.rejects(mcp.call('spin'));
    await until(() => hits.length);
    const server = mcp.transport.pid;
    process.kill(server, 'SIGTERM');
    await call;
    await assertNothingLeft(server);
  });

  test('a site that is down is explained, and tried again', async (t) => {
    const site = await siteFor(t);
    const mcp = await mcpFor(t, [`${site.url}/late`]);
    await assert.rejects(mcp.tools(), /HTTP 404|did not load/);
    assert.match((await mcp.call('where')).error.message, /(HTTP 404|did not load).*Nothing ran/);
    site.routes['/late'] = page;
    assert.equal((await mcp.call('where')).result, '/late');
  });
});
