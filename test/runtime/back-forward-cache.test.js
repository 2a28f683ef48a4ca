import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { findChromium } from '../../dist/cli/src/session/chromium.js';
import { answer, formTool, recordingSite } from '../support/markup-site.js';
import { pageWith } from '../support/server.js';

// Playwright cannot follow a restored page, so the page drives itself and reports to the server.
const DRIVER = `
  const call = async (input) => document.modelContext.executeTool((await document.modelContext.getTools())[0], input);
  document.modelContext.addEventListener('toolchange', () => call({ a: 'first', b: 'first' }), { once: true });
  addEventListener('pageshow', ({ persisted }) => persisted && call({ a: 'restored' }));`;

test(
  'after a back/forward restore the tool works, on the form as it was left',
  { timeout: 60_000 },
  async (t) => {
    const browser = await chromium.launch({
      executablePath: findChromium(),
      args: ['--enable-features=WebMCP'],
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
    t.after(() => browser.close());
    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    const site = await recordingSite(t, {
      '/': pageWith(
        `${formTool('<input name="a"><input name="b">', 'autosubmit')}<script>${DRIVER}</script>`,
      ),
      '/send': (request, response, fields) =>
        fields.get('a') === 'first'
          ? answer('<script>onload = () => setTimeout(() => history.back())</script>')(request, response)
          : finish(response.writeHead(204).end()),
    });
    await (await browser.newPage()).goto(site.url, { waitUntil: 'commit' });
    await finished;
    assert.deepEqual(
      site.received.map(({ body }) => body),
      ['a=first&b=first', 'a=restored&b=first'],
    );
  },
);
