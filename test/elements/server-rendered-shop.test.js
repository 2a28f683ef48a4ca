import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS, open } from '../support/hosts.js';
import { serveShop } from '../support/shop.js';

for (const host of HOSTS) {
  const visit = async (t, path) => {
    const shop = await serveShop();
    t.after(shop.close);
    return { shop, ...(await open(t, host, shop.url + path)) };
  };

  describe(`a server-rendered shop under Trusted Types, ${host}`, SIDE_BY_SIDE, () => {
    test('20 cards are one tool, the token rotates between calls, and a search navigates', async (t) => {
      const { page, agent, errors } = await visit(t, '/');
      await agent.call('view_cart');
      const { sku, qty } = (await agent.tools())[0].inputSchema.properties;
      assert.equal(sku.enum.length, 20);
      assert.match(sku.description, /"p20" = Teapot 20/);
      assert.deepEqual(qty, { type: 'integer', minimum: 1, maximum: 9, description: 'Quantity', default: 1 });

      await agent.call('add_to_cart', { sku: 'p7', qty: 3 });
      await agent.call('add_to_cart', { sku: 'p20' });
      const filled = { ok: true, result: { text: '## Cart\n- 3 × p7\n- 1 × p20\n- 1 × p7' } };
      assert.deepEqual(await agent.call('add_to_cart', { sku: 'p7' }), filled);
      assert.deepEqual(await agent.call('view_cart'), filled);

      // The person's own button works after the agent's calls used up three tokens.
      await page.locator('button', { hasText: 'Add' }).first().click();
      await page.locator('#cart li').nth(3).waitFor();
      assert.deepEqual(await agent.call('search', { q: 'Teapot 2' }), {
        ok: true,
        navigatingTo: '/search?q=Teapot+2',
      });
      await page.waitForURL('**/search?*');
      assert.equal(
        (await agent.call('read_results')).result.text,
        '1. [Teapot 2](/p/p2)\n2. [Teapot 20](/p/p20)',
      );
      assert.deepEqual(errors, []);
    });

    test('checkout is declined, refused with 422 and then paid once, and no secret comes back', async (t) => {
      const { shop, page, agent } = await visit(t, '/checkout');
      await page.getByLabel('Card').fill('4242 4242 4242 4242');
      await page.getByLabel('Postcode').fill('999');
      const [declined] = await Promise.all([
        agent.call('place_order', { order_zip: '11111' }),
        agent.decline(),
      ]);
      assert.equal(declined.error.code, 'declined');
      assert.equal(await page.getByLabel('Postcode').inputValue(), '999');
      const tools = await agent.tools();
      assert.deepEqual(Object.keys(tools[0].inputSchema.properties), ['order_zip']);

      const pending = agent.call('place_order', { order_zip: 'moon' });
      await page.getByRole('alertdialog').waitFor();
      const shown = await page.getByRole('alertdialog').innerText();
      assert.match(shown, /ship to\W+moon/);
      await agent.accept();
      const refused = await pending;
      assert.equal(refused.error.code, 'http_error');
      assert.equal(refused.error.details, 'We cannot ship to moon with card [hidden].');
      assert.match(await page.locator('.errors').innerText(), /cannot ship/);

      const [paid] = await Promise.all([agent.call('place_order', { order_zip: '04524' }), agent.accept()]);
      assert.deepEqual(paid, { ok: true, result: { text: '# Order 1' } });
      await page.waitForURL('**/thanks');
      assert.deepEqual(shop.orders, [{ zip: '04524', card: '4242 4242 4242 4242', website: '' }]);
      assert.equal(shop.posts.length, 2);
      const told = JSON.stringify([tools, shown, declined, refused, paid]);
      for (const secret of ['4242', ...shop.tokens]) assert.ok(!told.includes(secret), secret);
    });

    test('an expired login is a failure, and the POST is not repeated', async (t) => {
      const { shop, agent } = await visit(t, '/');
      shop.expireLogins();
      const { error } = await agent.call('add_to_cart', { sku: 'p1' });
      assert.equal(error.code, 'failed');
      assert.match(error.message, /\/login/);
      assert.deepEqual(shop.posts, ['/cart']);
    });
  });
}
