import assert from 'node:assert/strict';
import { test } from 'node:test';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import webmcp from 'menupan/vite';
import { createBuilder } from 'vite';
import { HOSTS, open } from '../support/hosts.js';
import { visit } from '../support/reused-tab.js';
import { serve, STRICT_CSP } from '../support/server.js';
import { eventually, names, page, project, tool, VITE } from '../support/vite-project.js';

const SHOP = {
  'index.html': page('/src/main.ts', '<button>Add</button><p id="note">Note</p>'),
  'src/main.ts': `import { addToCart } from './cart';
document.querySelector('button')!.onclick = () => addToCart('mug');`,
  'src/cart.ts': `const cart: string[] = [];
/**
 * Add a product to the cart, and list what the cart then holds.
 * @tool
 * @param sku Product code from the catalogue.
 * @param qty How many pieces.
 */
export function addToCart(sku: string, qty = 1) {
  cart.push(\`\${qty} \${sku}\`);
  return cart;
}
export const unused = () => 'never shipped';`,
  'src/note.ts': `import './note.css';
${tool('noteColour', { body: "return getComputedStyle(document.querySelector('#note')!).color;" })}`,
  'src/note.css': '#note { color: rgb(1, 2, 3) }',
};

async function useShop(t, host, url) {
  const { page, agent, errors } = await visit(t, host, url);
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['add_to_cart', 'note_colour']));
  await page.click('button');
  assert.deepEqual(await agent.call('add_to_cart', { sku: 'pot', qty: '2' }), {
    ok: true,
    result: ['1 mug', '2 pot'],
  });
  assert.deepEqual(await agent.call('note_colour', {}), { ok: true, result: 'rgb(1, 2, 3)' });
  assert.deepEqual(errors, []);
}

test('a shop that pnpm installed, under a base', async (t) => {
  const shop = project(t, SHOP, { installed: true });
  const built = await shop.build({}, { base: '/shop/' });

  await t.test(
    "a built tool shares the page's module and loads its own CSS, on every host under a strict CSP",
    async (t) => {
      const origin = await built.serve({ folder: 'shop', headers: STRICT_CSP });
      for (const host of HOSTS) await useShop(t, host, `${origin}/shop/`);
      assert.deepEqual(shop.logs, []);
      assert.doesNotMatch(built.scripts(), /never shipped|src\/cart\.ts|checks-off/);
    },
  );

  await t.test("the manifest's link and its pages start with the base", () => {
    assert.match(built.read('index.html'), /<link rel="webmcp" href="\/shop\/\.well-known\/webmcp\.json">/);
    assert.deepEqual(built.manifest().tools[0].pages, ['/shop/']);
  });

  await t.test('the dev server offers the same tools and the same manifest', async (t) => {
    const dev = await shop.dev({}, { base: '/shop/' });
    await useShop(t, 'native', dev.url);
    assert.deepEqual(await dev.manifest(), built.manifest());
  });
});

test("the page's own code is left as it was", async (t) => {
  const main = "import './seats'; console.log('main');";
  const seats = `export const first = 1;\n${tool('seatMap', { tags: '@conditional @pages /seats.html', body: "throw new Error('here');" })}`;
  const files = {
    ...SHOP,
    'src/main.ts': `import('./note').then((note) => (document.title = note.noteColour()));`,
    'seats.html': page('/main.ts'),
    'main.ts': main,
    'seats.ts': seats,
  };
  const built = await project(t, files).build({}, { build: { sourcemap: true } });

  await t.test('its lazy imports keep their CSS beside ours', async (t) => {
    const { page } = await visit(t, 'none', await built.serve());
    await eventually(async () => assert.equal(await page.title(), 'rgb(1, 2, 3)'));
  });

  await t.test("source maps still point at the tool's own line and column", () => {
    for (const [file, text, needle] of [
      ['seats.ts', seats, "'here'"],
      ['main.ts', main, "'main'"],
    ]) {
      const literal = new RegExp(needle.replaceAll("'", '["`]'));
      const chunk = built.list('**/*.js').find((name) => literal.test(built.read(name)));
      const position = (code, pattern) => {
        const before = code.slice(0, code.search(pattern)).split('\n');
        return { line: before.length, column: before.at(-1).length };
      };
      const { source, line, column } = originalPositionFor(
        new TraceMap(built.read(`${chunk}.map`)),
        position(built.read(chunk), literal),
      );
      assert.ok(source.endsWith(file), source);
      assert.deepEqual({ line, column }, position(text, needle));
    }
  });
});

test('an SSR build is left alone', async (t) => {
  const shop = project(t, {
    'render.ts': `import 'virtual:webmcp';\n${tool('seatMap', { tags: '@conditional @confrim' })}`,
  });
  const built = await shop.build({}, { build: { ssr: 'render.ts', rollupOptions: {} } });
  assert.equal(built.list().length, 1);
  assert.doesNotMatch(built.read(built.list()[0]), /menupan\.|modelContext/);
  assert.deepEqual(shop.logs, []);
});

test('with the polyfill, a register() that the page awaits at its top level gets its tool', async (t) => {
  const built = await project(t, {
    'index.html': page('/main.ts'),
    'other.html': page('/main.ts'),
    'main.ts': `import { register } from 'menupan';
document.title = String(await register({ name: 'early', description: 'Comes early.', execute: () => 1 }));`,
    'tools.ts': tool('openingHours'),
  }).build({ polyfill: true });
  const url = await built.serve();
  for (const host of ['none', 'native']) {
    const { page, agent } = await visit(t, host, url);
    await eventually(async () => assert.deepEqual(names(await agent.tools()), ['early', 'opening_hours']));
    assert.deepEqual(await agent.call('early', {}), { ok: true, result: 1 });
    assert.equal(await page.title(), 'true');
  }
});

test('a lone page that awaits register() at its top level is not held up by its own chunks', async (t) => {
  const main = `import { register, ToolError } from 'menupan';
const execute = () => { throw new ToolError('Sold out.'); };
document.title = String([await register({ name: 'early', description: 'Comes early.', execute }), await register(seatMap)]);
${tool('seatMap', { tags: '@conditional' })}`;
  const site = project(t, { 'index.html': page('/main.ts'), 'main.ts': main });
  for (const polyfill of [false, true]) {
    const url = await (await site.build({ polyfill })).serve();
    const { page: tab, agent } = await visit(t, polyfill ? 'none' : 'native', url);
    await eventually(async () => assert.equal(await tab.title(), 'true,true'));
    assert.deepEqual(await agent.call('seat_map', {}), { ok: true, result: 'seatMap' });
  }
});

test('a page built into one script has its tools', async (t) => {
  const output = VITE === 'vite7' ? { inlineDynamicImports: true } : { codeSplitting: false };
  const site = project(t, { ...SHOP, 'src/seats.ts': tool('seatMap', { tags: '@conditional' }) });
  const built = await site.build({ polyfill: true }, { build: { rollupOptions: { output } } });
  assert.equal(built.list('**/*.js').length, 1);
  await useShop(t, 'none', await built.serve());
});

test('a handler that failed to load answers unavailable, and loads on the next call', async (t) => {
  const { page, agent } = await open(t, 'native', await (await project(t, SHOP).build()).serve());
  await eventually(async () => assert.equal((await agent.tools()).length, 2));
  for (const chunk of ['**/webmcp-handlers-*.js', '**/webmcp-functions-*.js']) {
    await page.route(chunk, (route) => route.abort());
    assert.equal((await agent.call('note_colour', {})).error.code, 'unavailable');
    await page.unroute(chunk);
  }
  assert.deepEqual(await agent.call('note_colour', {}), { ok: true, result: 'rgb(1, 2, 3)' });
});

test('a host that can wait is told when the tools are ready, and one that throws does not stop the page', async (t) => {
  const url = await (await project(t, SHOP).build()).serve();
  const withHost = (wait) => ({
    before: (page) =>
      page.addInitScript(`window.seen = []; document.modelContext = {
        registerTool: async (tool) => void seen.push(tool.name), waitForToolsUntil: ${wait} };`),
  });
  const waiting = await open(
    t,
    'none',
    url,
    withHost('(ready) => { window.atReady = ready.then(() => seen.length); }'),
  );
  assert.equal(await waiting.page.evaluate('atReady'), 2);
  const throwing = await open(t, 'none', url, withHost('() => { throw new Error("Not allowed"); }'));
  assert.equal(await throwing.page.evaluate("typeof document.querySelector('button').onclick"), 'function');
});

test('hostile text and a __proto__ key reach the agent as data, in a build and in dev', async (t) => {
  const text = 'Say "hi" \'there\' `${x}` </script><!-- \\n $& import("x") 안녕 to the visitor.';
  const shop = project(t, {
    'index.html': page(),
    'echo.ts': `/**
 * ${text}
 * @tool
 */
export const echo = (input: {
  /** Pairs. @default {"__proto__": "a\\u2028b"} */
  pairs?: Record<string, string>;
}) => Object.entries(input.pairs!);`,
  });
  const built = await shop.build();
  assert.doesNotMatch(built.scripts(), /<\/script/);
  for (const url of [await built.serve(), (await shop.dev({ inspector: false })).url]) {
    const { page, agent } = await visit(t, 'minimal', url);
    await eventually(async () => assert.equal((await agent.tools())[0].description, text));
    const fallback = await page.evaluate(async () => {
      const [echo] = await window.minimalHost.getTools();
      return Object.entries(echo.inputSchema.properties.pairs.default);
    });
    assert.deepEqual(fallback, [['__proto__', 'a\u2028b']]);
    assert.deepEqual(await agent.call('echo', {}), { ok: true, result: fallback });
  }
});

test('origin-trial tokens are written as text, and manifest: false leaves no file and no link', async (t) => {
  const built = await project(t, SHOP).build({ originTrial: ['AbC+/=\n', '"><script>'], manifest: false });
  const { page } = await visit(t, 'none', await built.serve());
  const tokens = await page.$$eval('head > meta[http-equiv=origin-trial]', (tags) =>
    tags.map((tag) => tag.content),
  );
  assert.deepEqual(tokens, ['AbC+/=', '"><script>']);
  assert.equal(await page.$('link[rel=webmcp]'), null);
  assert.deepEqual(built.list('.well-known/*'), []);
});

test('an app build with a server environment still gives the pages their tools', async (t) => {
  const { root } = project(t, { ...SHOP, 'render.ts': "export { addToCart } from './src/cart';" });
  const environments = {
    client: {},
    ssr: { build: { ssr: 'render.ts', outDir: 'rendered', minify: false } },
  };
  // The second round meets the first one's output, which keeps its doc comments.
  for (const _ of [1, 2]) {
    const config = {
      root,
      configFile: false,
      logLevel: 'silent',
      builder: {},
      environments,
      plugins: [webmcp()],
    };
    await (await createBuilder(config)).buildApp();
  }
  const server = await serve({ dir: `${root}/dist` });
  t.after(server.close);
  await useShop(t, 'native', server.url);
});
