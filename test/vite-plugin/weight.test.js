import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { open } from '../support/hosts.js';
import { eventually, page, project, VITES } from '../support/vite-project.js';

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

/** Opens a page. `weigh` gives the gzipped bytes of the scripts that it has fetched so far. */
async function visit(t, host, url) {
  const bodies = [];
  const before = (page) =>
    page.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.body()));
  const opened = await open(t, host, url, { before });
  const weigh = async () => {
    await opened.page.waitForLoadState('networkidle');
    return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  };
  return { ...opened, weigh };
}

for (const vite of VITES) {
  for (const [title, files] of Object.entries(SITES)) {
    test(`${vite}: one typed tool keeps to its weight budgets on ${title}`, async (t) => {
      const site = project(t, files, { vite });
      const bare = await (await visit(t, 'none', await (await site.build(null)).serve())).weigh();
      const url = await (await site.build()).serve();
      const human = (await (await visit(t, 'none', url)).weigh()) - bare;

      const { agent, weigh } = await visit(t, 'native', url);
      await eventually(async () => assert.equal((await agent.tools()).length, 1));
      const registered = (await weigh()) - bare;
      const reply = agent.call('add_to_cart', { productId: 'pot' });
      await agent.accept();
      assert.deepEqual(await reply, { ok: true, result: { items: 1 } });
      const called = (await weigh()) - bare;

      t.diagnostic(`no WebMCP ${human} B, registered ${registered} B, after a confirmed call ${called} B`);
      assert.ok(human > 0 && human <= 600, `${human} B without WebMCP`);
      // Following the address takes about 470 B, and Rollup's output is larger than Rolldown's.
      const budget = vite === 'vite7' && title.includes('route') ? 3150 : 3000;
      assert.ok(registered > human && registered <= budget, `${registered} B registered`);
      assert.ok(called <= 55_000, `${called} B after a confirmed call`);
    });
  }
}
