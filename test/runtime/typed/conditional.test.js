import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../../support/hosts.js';
import { eventually, names, page, project, tool, VITES } from '../../support/vite-project.js';

const doc = (name) =>
  `/**\n * Read the ${name} of the signed-in visitor.\n * @tool ${name}\n * @conditional\n */`;

const FILES = {
  'index.html': page('/main.ts'),
  'account.ts': `${tool('openingHours')}
${doc('order_history')}
const history = () => 'history';
export { history as orderHistory };
${doc('saved_address')}
export default (() => 'address');`,
  'barrel.ts': "export { orderHistory as renamed, default as address, openingHours } from './account';",
  'main.ts': `import { register } from 'menupan';
import * as tools from './barrel';
const first = new AbortController();
Object.assign(window, { register, tools, first, early: register(tools.renamed, { signal: first.signal }) });`,
};

async function exercise(t, url) {
  const { page, agent, errors } = await open(t, 'native', url);
  const offered = (...expected) =>
    eventually(async () => assert.deepEqual(names(await agent.tools()), ['opening_hours', ...expected]));
  assert.equal(await page.evaluate('early'), true);
  await offered('order_history');
  assert.deepEqual(await agent.call('order_history', {}), { ok: true, result: 'history' });

  await page.evaluate(
    'window.second = new AbortController(); register(tools.renamed, { signal: second.signal })',
  );
  await page.evaluate('first.abort(); register(tools.address)');
  await offered('order_history', 'saved_address');
  assert.deepEqual(await agent.call('saved_address', {}), { ok: true, result: 'address' });
  await page.evaluate('second.abort()');
  await offered('saved_address');
  assert.deepEqual(errors, []);

  assert.equal(await page.evaluate('register(tools.openingHours)'), false);
  await eventually(() => assert.match(errors.join(), /@conditional/));
}

for (const vite of VITES) {
  test(`${vite}: a @conditional tool is offered while any register(fn) call wants it`, async (t) => {
    const site = project(t, FILES, { vite, installed: true });
    await exercise(t, await (await site.build()).serve());
    await exercise(t, (await site.dev({ inspector: false })).url);
  });

  test(`${vite}: register(fn) may be awaited at the top level of a script that two pages share`, async (t) => {
    const built = await project(
      t,
      {
        'index.html': page('/main.ts'),
        'other.html': page('/main.ts'),
        'extra.ts': tool('welcomeOffer', { tags: '@pages /' }),
        'main.ts': `import { register } from 'menupan';
document.title = String(await register(seatMap));
${tool('seatMap', { tags: '@conditional' })}`,
      },
      { vite },
    ).build();
    const { page: tab, agent } = await open(t, 'native', await built.serve());
    await eventually(async () => assert.equal(await tab.title(), 'true'));
    assert.deepEqual(await agent.call('seat_map', {}), { ok: true, result: 'seatMap' });
  });
}
