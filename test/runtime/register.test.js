import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, visit } from '../support/consent-site.js';
import { until } from '../support/until.js';

test('a first call whose code stalls is answered, and does not run when the code arrives', async (t) => {
  const { page, agent, runs } = await visit(t, '', { frozen: true, elements: false });
  const stalled = [];
  await page.route('**/pipeline.js', (route) => stalled.push(route));
  const reply = agent.call('pay', { n: 1 });
  await until(() => stalled.length);
  await page.clock.runFor(50_000);
  assert.equal(await codeOf(reply), 'unavailable');
  await stalled[0].continue();
  assert.equal(await codeOf(agent.call('pay', { n: 2 })), 'ok');
  assert.deepEqual(await runs(), [{ n: 2 }]);
});

test('a running call asks nothing of a visitor who has switched tools off', async (t) => {
  const { page, agent, part, dialog, runs } = await visit(t, '<webmcp-panel></webmcp-panel>', { tools: {} });
  await page.evaluate(() =>
    offer('pay', {
      async execute(input, context) {
        await new Promise((resolve) => (window.goOn = resolve));
        await context.confirm('Pay?');
        runs.push(input);
      },
    }),
  );
  const reply = agent.call('pay', {});
  await page.waitForFunction(() => window.goOn);
  await part('switch').click();
  await page.evaluate(() => goOn());
  assert.equal(await codeOf(reply), 'unavailable');
  assert.deepEqual([await dialog.count(), await runs()], [0, []]);
});

test('a wide input shares rows in the dialog, and all of it is there', async (t) => {
  const { ask, part } = await visit(t, '', { tools: { pay: { confirm: true } } });
  await ask(
    'pay',
    Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`k${at}`, Array(100).fill('☆')])),
  );
  assert.ok((await part('values').locator('dt').count()) <= 1000);
  assert.equal((await part('values').textContent()).match(/☆/g).length, 20_000);
});

test('read-only calls that wait for their code start in arrival order', async (t) => {
  const { page, agent, runs } = await visit(t, '', {
    elements: false,
    tools: { look: { annotations: { readOnlyHint: true } } },
  });
  const held = [];
  await page.route('**/pipeline.js', (route) => held.push(route));
  await page.evaluate(() => {
    window.arrived = 0;
    document.modelContext.addEventListener('toolactivated', () => window.arrived++);
  });
  const inputs = Array.from({ length: 20 }, (_, n) => ({ n }));
  const replies = inputs.map((input) => agent.call('look', input));
  await page.waitForFunction(() => window.arrived === 20);
  await until(() => held.length);
  await held[0].continue();
  await Promise.all(replies);
  assert.deepEqual(await runs(), inputs);
});
