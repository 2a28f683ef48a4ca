import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, visit } from '../support/consent-site.js';
import { until } from '../support/until.js';

test('a result that JSON would empty is converted, or the agent is told', async (t) => {
  const { page, agent } = await visit(t, '', { tools: {} });
  const resultOf = async (name, source) => {
    await page.evaluate(`offer('${name}', { execute: () => (${source}) })`);
    return agent.call(name, {});
  };
  const kept = await resultOf(
    'kept',
    `[NaN, -1 / 0, new RangeError('Sold out'), new Uint8Array([7]), new URLSearchParams('a=1'), new (class { n = 1 })(), {}]`,
  );
  assert.deepEqual(kept.result, [
    'NaN',
    '-Infinity',
    { name: 'RangeError', message: 'Sold out' },
    [7],
    [['a', '1']],
    { n: 1 },
    {},
  ]);
  for (const [name, source] of Object.entries({
    Response: `new Response('Paid')`,
    Promise: '{ total: Promise.resolve(1) }',
    Cart: 'new (class Cart { #items = [1] })()',
    Map: 'new Map([[{ id: 1 }, 2]])',
  })) {
    assert.match((await resultOf(name, source)).error.message, new RegExp(`^The action ran.*${name}`));
  }
});

test('a line of a message that only looks like a stack frame is kept', async (t) => {
  const { page, agent } = await visit(t, '', { tools: {} });
  await page.evaluate(() =>
    offer('book', {
      execute: () => Promise.reject(new Error(new Error('Needs:\n  at least 2 guests').stack)),
    }),
  );
  assert.match(
    (await agent.call('book', {})).error.message,
    /^Error: Needs:\n {2}at least 2 guests\. The action/,
  );
});

test('a library’s schema or a bare map of properties is refused, and a missing type is supplied', async (t) => {
  const { page, agent, errors } = await visit(t, '', {
    tools: {
      library: { inputSchema: { type: 'object', def: {}, '~standard': {} } },
      map: { inputSchema: { city: { type: 'string' } } },
      untyped: { inputSchema: { properties: { city: { type: 'string' } } } },
    },
  });
  assert.deepEqual(
    (await agent.tools()).map(({ name, inputSchema }) => [name, inputSchema.type]),
    [['untyped', 'object']],
  );
  await until(() => errors.filter((error) => error.includes('JSON Schema')).length === 2);
  assert.deepEqual(await page.evaluate(() => runs), []);
});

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
