import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { agentFor, newContext, open } from '../support/hosts.js';
import { installMinimalHost } from '../support/minimal-host.js';
import { ROOT } from '../support/server.js';
import { eventually, names, page, project, tool } from '../support/vite-project.js';

const MARKUP = `<webmcp-tool name="read_news" description="Read what is new in the shop." result-from="p" readonly></webmcp-tool><p>News</p>`;

const FILES = {
  'index.html': page('/main.ts', MARKUP),
  'plain.html': page('/main.ts'),
  'public/drop-in.html': page('/browser/webmcp.js', MARKUP),
  'tools.ts': tool('openingHours') + tool('seatMap', { tags: '@conditional' }),
  'main.ts': `import { register } from 'menupan';
import { z } from 'zod';
import { seatMap } from './tools';
const definition = { description: 'Count the seats that are free.', execute: (input: object) => input };
const gone = new AbortController();
register({ ...definition, name: 'withdrawn' }, { signal: gone.signal });
gone.abort();
register(seatMap, { exposedTo: ['https://maps.example'] });
const inputSchema = z.object({ row: z.string().toUpperCase(), most: z.number().default(4) });
const options = { exposedTo: ['https://partner.example'], choices: { row: ['a', 'b'] } };
Object.assign(window, { counting: register({ ...definition, name: 'count_seats', inputSchema }, options) });`,
};

const PAGES = {
  '/': ['count_seats', 'opening_hours', 'read_news', 'seat_map'],
  '/drop-in.html': ['read_news'],
};

test('typed tools, register and the drop-in script meet a host alike', async (t) => {
  const site = project(t, FILES, { packages: ['zod'] });
  cpSync(`${ROOT}dist/browser`, `${site.root}/public/browser`, { recursive: true });
  const origin = await (await site.build()).serve();

  for (const [path, expected] of Object.entries(PAGES)) {
    await t.test(
      `${path} registers with a host that comes within 10 s, or before the tab next gains focus`,
      async (t) => {
        for (const isLater of [false, true]) {
          const tab = await (await newContext(t, 'none')).newPage();
          await tab.clock.install();
          await tab.goto(origin + path);
          if (path === '/') assert.equal(await tab.evaluate('counting'), false);
          await tab.clock.runFor(isLater ? 60_000 : 500);
          await tab.evaluate(installMinimalHost, 'minimal');
          if (isLater) await tab.evaluate("dispatchEvent(new Event('focus'))");
          const agent = await agentFor(tab, 'minimal');
          await eventually(async () => assert.deepEqual(names(await agent.tools()), expected));
        }
      },
    );

    await t.test(
      `${path} has every tool registered by the time that a host was told to wait for`,
      async (t) => {
        const before = (tab) =>
          tab.addInitScript(() => {
            const scan = (window.scan = { tools: {}, waits: [] });
            document.modelContext = {
              registerTool: async ({ name }, { exposedTo }) => void (scan.tools[name] = exposedTo ?? null),
              waitForToolsUntil: (ready) => scan.waits.push(ready.then(() => Object.keys(scan.tools))),
            };
          });
        const { page: tab } = await open(t, 'none', origin + path, { before });
        const seen = await tab.evaluate('Promise.all(scan.waits)');
        assert.deepEqual([...new Set(seen.flat())].sort(), expected);
        if (path !== '/') return;
        const { count_seats, seat_map, opening_hours } = await tab.evaluate('scan.tools');
        assert.deepEqual(
          [count_seats, seat_map, opening_hours],
          [['https://partner.example'], ['https://maps.example'], null],
        );
      },
    );
  }

  await t.test(
    'a tool without an element sends its events on the document, which may refuse the call',
    async (t) => {
      const { page: tab, agent } = await open(t, 'native', `${origin}/plain.html`);
      await eventually(async () => assert.equal((await agent.tools()).length, 3));
      await tab.evaluate(() => {
        window.heard = [];
        for (const type of ['webmcp-call', 'webmcp-result', 'webmcp-error'])
          document.addEventListener(type, (event) => {
            window.heard.push(`${type} ${event.detail.name}`);
            if (event.detail.name === 'seat_map') event.preventDefault();
          });
      });
      assert.deepEqual(await agent.call('count_seats', { row: 'a' }), {
        ok: true,
        result: { row: 'A', most: 4 },
      });
      assert.equal((await agent.call('count_seats', { row: 'c' })).error.code, 'invalid_input');
      assert.equal((await agent.call('seat_map', {})).error.code, 'declined');
      assert.deepEqual(await tab.evaluate('heard'), [
        'webmcp-call count_seats',
        'webmcp-result count_seats',
        'webmcp-error count_seats',
        'webmcp-call seat_map',
        'webmcp-error seat_map',
      ]);
    },
  );
});
