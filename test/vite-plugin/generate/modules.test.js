import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import webmcp from 'menupan/vite';
import { createBuilder } from 'vite';
import { pagefindRoutes } from '../../support/pagefind.js';
import { visit } from '../../support/reused-tab.js';
import { DROP_IN, pageWith, ROOT, serve } from '../../support/server.js';
import { eventually, names, page, project, tool } from '../../support/vite-project.js';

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
  const { page, agent, errors } = await visit(t, 'native', 'about:blank');
  for (const [path, expected] of Object.entries(OFFERED)) {
    await page.goto(base + path);
    await eventually(async () => assert.deepEqual(names(await agent.tools()), expected));
    assert.deepEqual(await agent.call('opening_hours', {}), { ok: true, result: 'openingHours' });
  }
  assert.deepEqual(errors, []);
  return page;
}

test('with a relative base, each nested page loads its own tools alone and finds the manifest', async (t) => {
  const built = await project(t, { ...TOOLS, ...PAGES }).build({}, { base: './' });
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

test('virtual:webmcp picks tools by the URL of pages that Vite never sees', async (t) => {
  const site = project(t, { ...TOOLS, 'src/main.ts': "import 'virtual:webmcp';" });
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

const offered = (agent, expected) =>
  eventually(async () => assert.deepEqual(names(await agent.tools()), expected));

const HOURS = `<webmcp-tool name="read_hours" description="Read the days and times at which the shop is open." readonly result-from="#hours"></webmcp-tool><p id="hours">9 to 5</p>`;

const LIT = `import { html, LitElement } from 'lit';
customElements.define('shop-hours', class extends LitElement {
  render() {
    return html\`<webmcp-tool name="read_hours" description="Read when the shop is open." result-from="#hours" readonly></webmcp-tool>\`;
  }
});`;

const FORM = `<form toolname="find_recipes" tooldescription="Find recipes that use an ingredient, best rated first." toolautosubmit action="/plain.html"><label>Main ingredient <input name="q[main]"></label></form>`;

test('pages get the elements only if their HTML or a Lit template uses them, and the manifest lists what they declare', async (t) => {
  const site = project(
    t,
    {
      'index.html': page(undefined, `<!-- ${DROP_IN} -->${HOURS}`),
      'bare.html': page(undefined, FORM),
      'plain.html': page(
        undefined,
        '<!-- <webmcp-tool> --><p>toolname</p><script type="application/ld+json">{"name":"Bibimbap"}</script>',
      ),
      'own.html': page('/webmcp.js', HOURS),
      'webmcp.js': "document.title = 'A script of our own';",
      'drop-in.html': page(undefined, DROP_IN + HOURS),
      'lit.html': page('/lit.ts', '<p id="hours">9 to 5</p><shop-hours></shop-hours>'),
      'lit.ts': LIT,
      'public/copied.html': pageWith(HOURS),
    },
    { packages: ['lit'] },
  );
  cpSync(`${ROOT}dist/browser`, `${site.root}/public/menupan`, { recursive: true });
  const built = await site.build();
  assert.deepEqual(site.logs, []);
  assert.deepEqual(
    built.manifest().tools.map(({ name, pages }) => [name, pages]),
    [
      ['find_recipes', ['/bare.html']],
      ['read_hours', ['/', '/copied.html', '/drop-in.html', '/own.html']],
    ],
  );
  assert.deepEqual(Object.keys(built.manifest().tools[0].inputSchema.properties), ['q_main']);
  assert.doesNotMatch(built.read('drop-in.html'), /assets\/(?!modulepreload)/);

  const url = await built.serve();
  for (const [path, name] of [
    ['', 'read_hours'],
    ['own.html', 'read_hours'],
    ['drop-in.html', 'read_hours'],
    ['bare.html', 'find_recipes'],
    ['lit.html', 'read_hours'],
  ])
    await offered((await visit(t, 'minimal', `${url}/${path}`)).agent, [name]);
  const plain = await visit(t, 'minimal', `${url}/plain.html`);
  await plain.agent.tools();
  assert.equal(await plain.page.evaluate(() => Boolean(customElements.get('webmcp-tool'))), false);
  // A page with no tool of its own loads the elements when it answers another page's form.
  const { agent } = await visit(t, 'native', `${url}/bare.html`);
  // Until the elements have loaded, Chromium offers the form itself, with its own field names.
  await eventually(async () => assert.ok((await agent.tools())[0].inputSchema.properties.q_main));
  assert.deepEqual(await agent.call('find_recipes', { q_main: 'rice' }), {
    ok: true,
    result: [{ name: 'Bibimbap' }],
  });
  const { page: tab } = await visit(t, 'none', url);
  await tab.waitForLoadState('networkidle');
  assert.equal(
    await tab.evaluate(
      "performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length",
    ),
    1,
  );

  const dev = await site.dev({ inspector: false });
  await offered((await visit(t, 'native', `${dev.url}lit.html`)).agent, ['read_hours']);
});

test('virtual:webmcp loads the elements for a page that a backend rendered', async (t) => {
  const site = project(t, { 'main.ts': "import 'virtual:webmcp';" });
  const rollupOptions = { input: `${site.root}/main.ts`, output: { entryFileNames: 'main.js' } };
  const built = await site.build({ strict: true }, { build: { rollupOptions } });
  const { agent } = await visit(t, 'native', await built.serve({ routes: { '/': page('/main.js', HOURS) } }));
  await offered(agent, ['read_hours']);
});

const SITE = '<webmcp-site search="/pagefind/"></webmcp-site>';

test('<webmcp-site> works from the plugin, and its tools are in the manifest', async (t) => {
  const site = project(t, {
    'index.html': page(undefined, SITE),
    'shop.html': page(undefined, `<h1>Opening</h1>${HOURS}`),
  });
  const built = await site.build();
  assert.deepEqual(site.logs, []);
  assert.deepEqual(
    built.manifest().tools.map(({ name, pages }) => `${name} ${pages}`),
    ['open_page /', 'read_hours /shop.html', 'read_page /', 'search_site /'],
  );
  const routes = await pagefindRoutes((index) =>
    index.addHTMLFile({ url: '/shop.html', content: built.read('shop.html') }),
  );
  const server = await serve({ routes, dir: `${site.root}/dist` });
  t.after(server.close);
  const { agent } = await visit(t, 'native', server.url);
  const [{ url }] = (await agent.call('search_site', { query: 'opening' })).result.results;
  assert.equal((await agent.call('read_page', { url })).result.text, '# Opening\n9 to 5');
  assert.deepEqual((await agent.call('open_page', { url })).result, { tools: ['read_hours'] });
});

test('a library build in one file registers its tools', async (t) => {
  const site = project(t, { 'main.ts': "import 'virtual:webmcp';", 'hours.ts': tool('openingHours') });
  const lib = { entry: 'main.ts', formats: ['iife'], name: 'shop', fileName: () => 'shop.js' };
  const built = await site.build({}, { build: { lib, rollupOptions: {} } });
  const routes = { '/': page(undefined, '<script src="/shop.js"></script>') };
  const { agent } = await visit(t, 'native', await built.serve({ routes }));
  await eventually(async () =>
    assert.deepEqual(await agent.call('opening_hours', {}), { ok: true, result: 'openingHours' }),
  );
});

test('a <webmcp-site> that only a script creates gets the elements', async (t) => {
  const built = await project(t, {
    'index.html': page('/main.ts'),
    'main.ts': "document.body.append(document.createElement('webmcp-site'));",
  }).build({ strict: true });
  await offered((await visit(t, 'native', await built.serve())).agent, ['open_page', 'read_page']);
});

test('a second client environment gets its tools through virtual:webmcp', async (t) => {
  const { root } = project(t, {
    'index.html': page(),
    'hours.ts': tool('openingHours'),
    'widget.ts': "import 'virtual:webmcp';",
  });
  const rollupOptions = { input: `${root}/widget.ts`, output: { entryFileNames: 'widget.js' } };
  const environments = {
    client: {},
    widget: { consumer: 'client', build: { outDir: 'widget', rollupOptions } },
  };
  await (
    await createBuilder({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [webmcp()],
      environments,
      builder: {},
    })
  ).buildApp();
  const server = await serve({ dir: `${root}/widget`, routes: { '/': page('/widget.js') } });
  t.after(server.close);
  const { agent } = await visit(t, 'native', server.url);
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['opening_hours']));
  assert.deepEqual(names(JSON.parse(readFileSync(`${root}/dist/.well-known/webmcp`, 'utf8')).tools), [
    'opening_hours',
  ]);
});
