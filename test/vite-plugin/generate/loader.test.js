import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { agentFor, newContext, open } from '../../support/hosts.js';
import { installMinimalHost } from '../../support/minimal-host.js';
import { visit } from '../../support/reused-tab.js';
import { ROOT } from '../../support/server.js';
import { eventually, names, page, project, tool, VITE } from '../../support/vite-project.js';

const CART = `/**
 * Add a product to the cart.
 * @tool
 * @confirm Add {productId}?
 * @param productId Product code from search_products.
 * @param qty How many. @integer @minimum 1 @maximum 9
 */
export async function addToCart(productId: string, qty = 1): Promise<{ items: number }> {
  document.title = productId;
  return { items: qty };
}`;

const SITES = {
  'a page that calls the function itself': {
    'index.html': page('/main.ts', '<button>Add</button>'),
    'main.ts':
      "import { addToCart } from './cart'; document.querySelector('button')!.onclick = () => addToCart('mug');",
    'cart.ts': CART,
  },
  'one of two pages that share code and load some of it lazily': {
    'index.html': page('/main.ts'),
    'about.html': page('/about.ts'),
    'main.ts':
      "import { addToCart } from './cart'; import './menu'; document.onclick = () => addToCart('mug');",
    'about.ts': "import './menu'; document.onclick = () => import('./map');",
    'menu.ts': "document.title = 'Shop';",
    'map.ts': "document.title = 'Map';",
    'cart.ts': CART,
  },
  'a route of a single-page app': {
    'index.html': page('/main.ts'),
    'main.ts': "document.onclick = () => history.pushState(null, '', '/about');",
    'cart.ts': CART.replace('@tool', '@tool\n * @pages /'),
  },
  'a page with no script': { 'index.html': page(), 'cart.ts': CART },
};

/** Opens a built site. `weigh` gives the gzipped bytes of the scripts that the page has fetched so far. */
async function visitToWeigh(t, host, built) {
  const opened = await visit(t, host, await built.serve());
  const weigh = async () => {
    await opened.page.waitForLoadState('networkidle');
    const urls = await opened.page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    const scripts = urls.filter((url) => url.endsWith('.js')).map((url) => built.read(new URL(url).pathname));
    return scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  };
  return { ...opened, weigh };
}

for (const [title, files] of Object.entries(SITES)) {
  test(`one typed tool keeps to its weight budgets on ${title}`, async (t) => {
    // Each page loads while the next step runs, because weighing waits for the network to go quiet.
    const withoutPlugin = await visitToWeigh(t, 'none', await project(t, files).build(null));
    const built = await project(t, files).build();
    const { agent, weigh } = await visitToWeigh(t, 'native', built);
    const bare = await withoutPlugin.weigh();
    const withoutWebMcp = await visitToWeigh(t, 'none', built);

    await eventually(async () => assert.equal((await agent.tools()).length, 1));
    const registered = (await weigh()) - bare;
    const reply = agent.call('add_to_cart', { productId: 'pot' });
    await agent.accept();
    assert.deepEqual(await reply, { ok: true, result: { items: 1 } });
    const called = (await weigh()) - bare;
    const human = (await withoutWebMcp.weigh()) - bare;

    t.diagnostic(`no WebMCP ${human} B, registered ${registered} B, after a confirmed call ${called} B`);
    assert.ok(human > 0 && human <= 600, `${human} B without WebMCP`);
    // Following the address takes about 470 B, and Rollup's output is larger than Rolldown's.
    const budget = VITE === 'vite7' && title.includes('route') ? 3150 : 3000;
    assert.ok(registered > human && registered <= budget, `${registered} B registered`);
    assert.ok(called > registered && called <= 55_000, `${called} B after a confirmed call`);
  });
}

const MARKUP = `<webmcp-tool name="read_news" description="Read what is new in the shop." result-from="p" readonly></webmcp-tool><p>News</p>`;

const HOST_SITE = {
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
  const site = project(t, HOST_SITE, { packages: ['zod'] });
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
      const { page: tab, agent } = await visit(t, 'native', `${origin}/plain.html`);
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
