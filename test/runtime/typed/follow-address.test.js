import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../../support/reused-tab.js';
import { eventually, names, page, project, tool, VITE } from '../../support/vite-project.js';

const APP = {
  'index.html': page('/main.ts'),
  'product.html': page('/main.ts'),
  'tools.ts': [
    tool('openingHours'),
    tool('welcomeOffer', { tags: '@pages /' }),
    tool('productFacts', { tags: '@pages /product.html' }),
    tool('cartTotal', { tags: '@pages /cart' }),
    tool('projectSettings', { tags: '@pages /projects/:id/settings' }),
    tool('projectBudget', { tags: '@pages /projects/*\\/\n * @conditional' }),
  ].join(''),
  'main.ts': `import { register } from 'menupan';
import { projectBudget } from './tools';
Object.assign(window, { go: (path: string) => history.pushState(null, '', '/app' + path), budget: () => register(projectBudget) });`,
};

async function exercise(t, host, origin) {
  const { page: tab, agent, errors } = await visit(t, host, `${origin}/app/projects/7/settings`);
  const offered = (...expected) =>
    eventually(async () =>
      assert.deepEqual(names(await agent.tools()), ['opening_hours', ...expected].sort()),
    );
  await offered('project_settings');
  await tab.evaluate("go('/')");
  await offered('welcome_offer');
  await tab.evaluate("go('/cart?step=1#top')");
  await offered('cart_total');
  assert.equal(await tab.evaluate("go('/projects/8/settings'); budget()"), true);
  await offered('project_settings', 'project_budget');
  assert.deepEqual(await agent.call('project_settings', {}), { ok: true, result: 'projectSettings' });
  await tab.evaluate('history.back()');
  await offered('cart_total');
  await tab.evaluate("go('/projects/9')");
  await offered('project_budget');
  assert.deepEqual(errors, []);
  return { tab, offered };
}

test('the tools of @pages follow the address of a single-page app', async (t) => {
  const site = project(t, APP);
  const built = await site.build({}, { base: '/app/' });
  assert.deepEqual(site.logs, []);
  const pagesOf = (wanted) => built.manifest().tools.find(({ name }) => name === wanted).pages;
  assert.deepEqual(
    [pagesOf('cart_total'), pagesOf('project_settings')],
    [['/app/cart'], ['/app/projects/:id/settings']],
  );

  const routes = {
    '/app/projects/7/settings': built.read('index.html'),
    '/app/p/1': built.read('product.html'),
  };
  const origin = await built.serve({ folder: 'app', routes });
  const { tab, offered } = await exercise(t, VITE === 'vite' ? 'native' : 'minimal', origin);
  await tab.goto(`${origin}/app/p/1`);
  await offered('product_facts');
});

test('the dev server follows the address too', async (t) => {
  const { url } = await project(t, APP).dev({ inspector: false }, { base: '/app/' });
  await exercise(t, 'native', new URL(url).origin);
});

test('under a relative base, the address is read from the folder that the site is in, also if it changes at once', async (t) => {
  const built = await project(t, {
    ...APP,
    'docs/start.html': page('/start.ts'),
    'start.ts': "import './main'; (window as any).go('/cart');",
  }).build({}, { base: './' });
  const origin = await built.serve({ folder: 'app' });
  const { agent } = await visit(t, 'native', `${origin}/app/docs/start.html`);
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['cart_total', 'opening_hours']));
});
