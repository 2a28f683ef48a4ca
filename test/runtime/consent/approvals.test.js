import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, offer, visit } from '../../support/consent-site.js';
import { agentFor } from '../../support/hosts.js';

const gate = (scope) => `<webmcp-confirm tool="pay" remember="${scope}"></webmcp-confirm>`;

async function approve({ agent, ask, part }) {
  const { reply } = await ask();
  assert.match(await part('remember').textContent(), /any values/);
  assert.equal(await part('remember').isChecked(), false);
  await part('remember').click();
  await agent.accept();
  assert.equal(await codeOf(reply), 'ok');
}

async function assertAsks(agent) {
  const [reply] = await Promise.all([agent.call('pay'), agent.accept()]);
  assert.ok(reply.ok);
}

for (const scope of ['session', 'always']) {
  test(`remember="${scope}" spares later calls the dialog, with any values, for as long as it says`, async (t) => {
    const shop = await visit(t, gate(scope));
    const { page, agent } = shop;
    await approve(shop);
    await page.reload();
    await offer(page, { pay: {} });
    assert.equal(await codeOf(agent.call('pay', { amount: 9 })), 'ok');
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await offer(tab, { pay: {} });
    const other = await agentFor(tab, 'native');
    if (scope === 'always') assert.equal(await codeOf(other.call('pay')), 'ok');
    else await assertAsks(other);
  });
}

test('nothing is remembered unless the visitor chose it and accepted', async (t) => {
  const { page, agent, ask, part } = await visit(t, gate('always'));
  const declined = await ask();
  await part('remember').click();
  await Promise.all([agent.decline(), declined.reply]);
  const scripted = await ask();
  await part('remember')
    .locator('input')
    .evaluate((box) => {
      box.click();
      box.checked = true;
    });
  await Promise.all([agent.accept(), scripted.reply]);
  assert.deepEqual(await page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage })), [
    'menupan:calls',
  ]);
});

test('a tool whose description or schema changed asks again, as does one that turned consequential', async (t) => {
  const shop = await visit(t, gate('always'));
  const { page, agent, ask, part } = shop;
  await approve(shop);
  for (const change of [
    { description: 'Pay more.' },
    { inputSchema: { type: 'object', properties: { tip: {} } } },
  ]) {
    await page.reload();
    await offer(page, { pay: change });
    await assertAsks(agent);
  }
  await page.reload();
  await offer(page, { pay: { annotations: { consequentialHint: true } } });
  await ask();
  assert.equal(await part('remember').count(), 0);
});

test('an approval counts only while the author offers it', async (t) => {
  const shop = await visit(t, gate('always'));
  await approve(shop);
  await shop.page.locator('webmcp-confirm').evaluate((element) => element.removeAttribute('remember'));
  await assertAsks(shop.agent);
});

test('an approval skips neither verify nor ctx.confirm()', async (t) => {
  const shop = await visit(t, gate('session'), { tools: {} });
  const { page, agent, ask, part } = shop;
  await page.evaluate(() =>
    offer('pay', { confirm: true, execute: ({ more }, ctx) => more && ctx.confirm('More?') }),
  );
  await approve(shop);
  const { reply } = await ask('pay', { more: true });
  assert.equal(await part('message').textContent(), 'More?');
  assert.equal(await part('remember').count(), 0);
  await Promise.all([agent.decline(), reply]);
  await page.locator('webmcp-confirm').evaluate((element) => void (element.verify = async () => false));
  assert.equal(await codeOf(agent.call('pay')), 'declined');
});

test('the stored format has a version, and another version or damage means asking', async (t) => {
  const shop = await visit(t, gate('always'));
  const { page, agent, errors } = shop;
  await approve(shop);
  const stored = await page.evaluate(() => JSON.parse(localStorage['menupan:approvals']));
  assert.equal(stored.version, 1);
  assert.deepEqual(Object.keys(stored.items[0]), ['tool', 'fingerprint']);
  for (const text of [JSON.stringify({ ...stored, version: 2 }), '{"version":1,"items":[null]}', '{oops']) {
    await page.evaluate((value) => (localStorage['menupan:approvals'] = value), text);
    await assertAsks(agent);
  }
  assert.deepEqual(errors, []);
});

test('blocked storage means asking', async (t) => {
  const block = () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('blocked') });
  const shop = await visit(t, gate('always'), { before: (page) => page.addInitScript(block) });
  await approve(shop);
  await assertAsks(shop.agent);
  assert.deepEqual(shop.errors, []);
});
