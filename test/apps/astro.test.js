import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { open } from '../support/hosts.js';
import { serve } from '../support/server.js';
import { eventually, names, tool } from '../support/vite-project.js';
import { astroProject } from './astro.js';

const config = (entry, use) => `import { defineConfig } from 'astro/config';
import webmcp from 'menupan/${entry}';
export default defineConfig({ base: '/shop', outDir: 'site/shop', ${use} });`;

const HOURS = `---
layout: ../Layout.astro
---

<webmcp-tool name="read_hours" description="Read when the shop is open." result-from="#hours" readonly></webmcp-tool>

<p id="hours">Monday to Friday, 9 to 5.</p>
`;

const FILES = {
  'astro.config.mjs': config(
    'astro',
    "integrations: [webmcp({ originTrial: 'token', manifest: { name: 'Shop' } })]",
  ),
  'src/Layout.astro': `---
import { ClientRouter } from 'astro:transitions';
---
<html lang="en">
  <head><meta charset="utf-8" /><title>Shop</title><link rel="icon" href="data:," /><ClientRouter /></head>
  <body>
    <a href="/shop/">Home</a> <a href="/shop/hours/">Hours</a> <a href="/shop/products/mug/">Mug</a>
    <slot />
    <script>import { cart } from './cart'; cart.count = 10;</script>
  </body>
</html>`,
  'src/pages/index.astro': `---
import Layout from '../Layout.astro';
---
<Layout><h1>Shop</h1></Layout>`,
  'src/pages/hours.md': HOURS,
  'src/pages/products/[slug].astro': `---
import Layout from '../../Layout.astro';
export const getStaticPaths = () => [{ params: { slug: 'mug' } }];
---
<Layout>
  <webmcp-tool name="read_product" description={\`Read the facts of the \${Astro.params.slug}.\`} result-from="h1" readonly />
  <h1>{Astro.params.slug}</h1>
</Layout>`,
  'src/cart.ts': `import { z } from 'astro/zod';
export const cart = { count: 0 };
const Line = z.object({ qty: z.number().int().min(1).default(1).describe('How many.') });
/**
 * Add the product on this page to the cart.
 * @tool
 * @pages /products/:slug
 */
export const addToCart = ({ qty }: z.infer<typeof Line>) => (cart.count += qty);
${tool('deliveryFee')}`,
};

async function exercise(t, origin) {
  const { page, agent, errors } = await open(t, 'native', `${origin}/shop/`);
  const offered = (...expected) =>
    eventually(async () => assert.deepEqual(names(await agent.tools()), expected));
  await offered('delivery_fee');
  await page.evaluate('window.isFirstLoad = true');
  await page.getByRole('link', { name: 'Hours' }).click();
  await offered('delivery_fee', 'read_hours');
  assert.match((await agent.call('read_hours', {})).result.text, /9 to 5/);
  await page.getByRole('link', { name: 'Mug' }).click();
  await offered('add_to_cart', 'delivery_fee', 'read_product');
  assert.deepEqual(await agent.call('add_to_cart', {}), { ok: true, result: 11 });
  assert.equal((await agent.call('add_to_cart', { qty: 0 })).error.code, 'invalid_input');
  await page.goBack();
  await offered('delivery_fee', 'read_hours');
  assert.equal(await page.evaluate('window.isFirstLoad'), true);
  assert.deepEqual(errors, []);
  return page;
}

const manifestAt = async (origin) => (await fetch(`${origin}/shop/.well-known/webmcp.json`)).json();
const pagesByTool = ({ tools }) => Object.fromEntries(tools.map(({ name, pages }) => [name, pages]));

test('Astro', async (t) => {
  const site = await astroProject(t);
  site.write(FILES);

  await t.test(
    'a build has typed tools, tools in .astro and Markdown, and a manifest, and follows <ClientRouter>',
    async (t) => {
      assert.doesNotMatch(await site.build(), /WARN/);
      const server = await serve({ dir: `${site.root}/site` });
      t.after(server.close);
      const page = await exercise(t, server.url);
      assert.equal(await page.locator('webmcp-panel').count(), 0);
      const manifest = await manifestAt(server.url);
      assert.deepEqual(pagesByTool(manifest), {
        add_to_cart: ['/shop/products/mug/'],
        delivery_fee: ['/shop/', '/shop/hours/', '/shop/products/mug/'],
        read_hours: ['/shop/hours/'],
        read_product: ['/shop/products/mug/'],
      });
      assert.equal(manifest.tools[0].inputSchema.properties.qty.minimum, 1);
      assert.match(
        readFileSync(`${site.root}/site/shop/hours/index.html`, 'utf8'),
        /<meta http-equiv="origin-trial" content="token"><link rel="webmcp" href="\/shop\/\.well-known\/webmcp\.json"><\/head>/,
      );
    },
  );

  await t.test('the dev server has the same tools, the manifest and the inspector', async (t) => {
    const origin = await site.dev();
    const page = await exercise(t, origin);
    assert.equal(await page.locator('webmcp-panel[inspect]').count(), 1);
    assert.deepEqual(pagesByTool(await manifestAt(origin)), {
      add_to_cart: ['/shop/products/:slug'],
      delivery_fee: ['/shop/', '/shop/hours/'],
      read_hours: ['/shop/hours/'],
    });
  });

  await t.test('wrong markup fails the build, and a @tool in a component gets a warning', async () => {
    site.write({
      'src/pages/hours.md': HOURS.replace('#hours', '##'),
      'src/pages/tagged.astro': `<script>${tool('giftWrap')} giftWrap();</script>`,
    });
    await assert.rejects(site.build(), ({ stdout, stderr }) => {
      assert.match(stdout + stderr, /hours\/index\.html:\d+:\d+ .*is not a CSS selector/);
      assert.match(stdout + stderr, /tagged\.astro has @tool/);
      return true;
    });
  });

  await t.test('the Vite plugin by itself says to use the integration', async () => {
    site.write({ 'astro.config.mjs': config('vite', 'vite: { plugins: [webmcp()] }') });
    assert.match(await site.build(), /import webmcp from 'menupan\/astro'/);
  });
});
