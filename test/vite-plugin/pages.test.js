import assert from 'node:assert/strict';
import { test } from 'node:test';
import { coversPage } from '../../dist/runtime/src/typed/pages.js';
import { open } from '../support/hosts.js';
import { pageWith } from '../support/server.js';
import { eventually, names, page, project, tool, VITES } from '../support/vite-project.js';

const TOOLS = {
  'src/tools.ts': [
    tool('openingHours'),
    tool('welcomeOffer', { tags: '@pages /' }),
    tool('manualIndex', { tags: '@pages /docs/' }),
    tool('deliveryFee', { tags: '@pages /결제.html /docs/deep/fees.html' }),
    tool('staffRota', { tags: '@pages /결제.html\n * @unlisted' }),
  ].join(''),
};

const OFFERED = {
  '': ['opening_hours', 'welcome_offer'],
  'docs/': ['manual_index', 'opening_hours'],
  'docs/deep/fees.html': ['delivery_fee', 'manual_index', 'opening_hours'],
  'docs-old.html': ['opening_hours'],
  '결제.html': ['delivery_fee', 'opening_hours', 'staff_rota'],
};

const PAGES = Object.fromEntries(
  Object.keys(OFFERED).map((path) => [path.endsWith('.html') ? path : `${path}index.html`, page()]),
);

async function assertOffered(t, base) {
  const { page, agent, errors } = await open(t, 'native', 'about:blank');
  for (const [path, expected] of Object.entries(OFFERED)) {
    await page.goto(base + path);
    await eventually(async () => assert.deepEqual(names(await agent.tools()), expected));
    assert.deepEqual(await agent.call('opening_hours', {}), { ok: true, result: 'openingHours' });
  }
  assert.deepEqual(errors, []);
  return page;
}

test('@pages names a page however a host spells it', () => {
  for (const [path, page, expected] of [
    ['/', '/index.html', true],
    ['/', '/about.html', false],
    ['/index.html', '/', true],
    ['/docs/', '/docs', true],
    ['/docs/', '/docs/a/b.html', true],
    ['/docs/', '/docs-old.html', false],
    ['/docs', '/docs/a.html', false],
    ['/cart', '/cart.html', true],
    ['/cart.html', '/cart/', true],
    ['/결제/'.normalize('NFD'), '/%ea%b2%b0%ec%a0%9c/a', true],
    ['/my%20page.html', '/my page.html', true],
    ['/100%.html', '/100%.html', true],
    ['/cart', '/cart.htm', true],
    ['/docs/', '/docs/index.htm', true],
    ['/projects/:id/settings', '/projects/7/settings/', true],
    ['/projects/:id/settings', '/projects/7/8/settings', false],
    ['/projects/:id/', '/projects/7/8/settings', true],
    ['/blog/*', '/blog/a.html', true],
    ['/blog/*', '/blog/', false],
    ['/:language', '/', false],
  ])
    assert.equal(coversPage([path], page), expected, `${path} and ${page}`);
});

for (const vite of VITES) {
  test(`${vite}: with a relative base, each nested page loads its own tools alone and finds the manifest`, async (t) => {
    const built = await project(t, { ...TOOLS, ...PAGES }, { vite }).build({}, { base: './' });
    const base = `${await built.serve({ folder: 'any/where' })}/any/where/`;
    const page = await assertOffered(t, base);
    const fetched = [];
    page.on('response', (response) => fetched.push(response.text()));
    await page.goto(`${base}docs/deep/fees.html`, { waitUntil: 'networkidle' });
    const loaded = (await Promise.all(fetched)).join();
    assert.match(loaded, /manual_index/);
    assert.doesNotMatch(loaded, /welcome_offer|staff_rota/);
    assert.equal(await page.$eval('link[rel=webmcp]', (link) => link.href), `${base}.well-known/webmcp.json`);
  });

  test(`${vite}: virtual:webmcp picks tools by the URL of pages that Vite never sees`, async (t) => {
    const site = project(t, { ...TOOLS, 'src/main.ts': "import 'virtual:webmcp';" }, { vite });
    const rollupOptions = { input: `${site.root}/src/main.ts`, output: { entryFileNames: 'main.js' } };
    const built = await site.build({}, { base: '/static/', build: { rollupOptions } });
    const html = pageWith('', { head: '<script type="module" src="/static/main.js"></script>' });
    const routes = Object.fromEntries(Object.keys(OFFERED).map((path) => [encodeURI(`/${path}`), html]));
    await assertOffered(t, `${await built.serve({ folder: 'static', routes })}/`);
    assert.deepEqual(
      built.manifest().tools.map(({ name, pages }) => [name, pages]),
      [
        ['delivery_fee', [encodeURI('/결제.html'), '/docs/deep/fees.html']],
        ['manual_index', ['/docs/']],
        ['opening_hours', ['/']],
        ['welcome_offer', ['/']],
      ],
    );
  });
}

test('the dev server gives each page its own tools, once even if the page imports virtual:webmcp', async (t) => {
  const files = { ...TOOLS, ...PAGES, 'index.html': page('/main.ts'), 'main.ts': "import 'virtual:webmcp';" };
  await assertOffered(t, (await project(t, files).dev({ inspector: false })).url);
});

test('the manifest is sorted, the same from any folder, and free of source paths and unlisted tools', async (t) => {
  const options = { manifest: { name: '가게', description: 'A shop.' } };
  const built = await project(t, { ...TOOLS, ...PAGES }).build(options);
  const again = await project(t, { ...PAGES, ...TOOLS }, { vite: 'vite7' }).build(options);
  assert.equal(built.read('.well-known/webmcp.json'), built.read('.well-known/webmcp'));
  assert.equal(again.read('.well-known/webmcp'), built.read('.well-known/webmcp'));
  assert.doesNotMatch(built.read('.well-known/webmcp'), /tools\.ts/);
  const { tools, ...site } = built.manifest();
  assert.deepEqual(site, { version: 1, ...options.manifest });
  assert.deepEqual(
    tools.map(({ name, pages }) => [name, pages.map(decodeURI)]),
    [
      ['delivery_fee', ['/결제.html', '/docs/deep/fees.html']],
      ['manual_index', ['/docs/', '/docs/deep/fees.html']],
      ['opening_hours', ['/', '/결제.html', '/docs-old.html', '/docs/', '/docs/deep/fees.html']],
      ['welcome_offer', ['/']],
    ],
  );
});
