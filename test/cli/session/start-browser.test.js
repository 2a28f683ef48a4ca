import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import {
  assertCannotRun,
  bareTools,
  folderWith,
  menupan,
  siteFor,
  wrappedBrowser,
} from '../../support/cli.js';
import { mcpFor } from '../../support/mcp-client.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

const { url } = await siteFor({ after }, { '/': bareTools({ read_agent: '() => navigator.userAgent' }) });

describe('starting a browser', SIDE_BY_SIDE, () => {
  test(
    '--headed gives it a window, or says that there is no display',
    { skip: process.platform !== 'linux' },
    async (t) => {
      // This platform draws windows without a display.
      const { env } = wrappedBrowser(t, '--ozone-platform=headless');
      const args = ['call', url, 'read_agent', '--headed'];
      assert.match((await menupan(args, { env })).json().result, / Chrome\//);
      await assertCannotRun(args, /--headed needs a display/, { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
    },
  );

  test('a --profile folder that cannot be used is explained', async (t) => {
    const cwd = folderWith(t, { 'file.txt': '' });
    await assertCannotRun(['list', url, '--profile', 'file.txt'], /--profile folder/, { cwd });
    const busy = await mcpFor(t, [url, '--profile', join(cwd, 'busy')]);
    await busy.tools();
    await assertCannotRun(['list', url, '--profile', 'busy'], /another browser is using/, { cwd });
    await busy.close();
  });

  test('a --cdp address with no browser is explained', async () => {
    await assertCannotRun(['list', url, '--cdp', url], /No browser answered.*--remote-debugging-port/);
    await assertCannotRun(['list', url, '--cdp', url, '--headed'], /cannot be used with/);
  });
});
