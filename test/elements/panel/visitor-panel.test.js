import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  codeOf,
  LOOKS,
  offer,
  publish,
  rowsIn,
  visit,
} from '../../support/consent-site.js';
import { agentFor, HOSTS } from '../../support/hosts.js';
import { until } from '../../support/until.js';

const PANEL = '<webmcp-panel></webmcp-panel>';
const form = (name, attributes = '') =>
  `<form toolname="${name}" tooldescription="Send ${name}." method="dialog" ${attributes}><input name="q" aria-label="Text"><button>Send ${name}</button></form>`;
const namesAre = (agent, ...names) =>
  until(async () => (await agent.tools()).map(({ name }) => name).join() === names.join());

test('it announces a running call, keeps outcomes across pages, and never stores arguments or results', async (t) => {
  const { page, agent, part } = await visit(t, PANEL, { tools: { pay: { confirm: true } } });
  await page.evaluate(() =>
    offer('slow', { execute: () => new Promise((resolve) => (window.finish = resolve)) }),
  );
  const reply = agent.call('slow', { card: 'SECRET' });
  await page.getByRole('status').getByText('An AI agent is using “Slow”.').waitFor();
  await page.waitForFunction(() => window.finish);
  await page.evaluate(() => finish('SECRET'));
  await reply;
  await Promise.all([agent.call('pay', { card: 'SECRET' }), agent.decline()]);
  await page.getByRole('status').getByText('Pay: Declined').waitFor();
  assert.doesNotMatch(
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])),
    /SECRET|card/,
  );
  await page.reload();
  await part('calls').waitFor();
  assert.match((await rowsIn(part('calls'))).join('|'), /^Pay .* Declined\|Slow .* Done$/);
  assert.equal(await part('status').textContent(), '');
});

test('it lists the calls of bare forms, once each', async (t) => {
  const body = `${PANEL}<dialog open>${form('search', 'toolautosubmit')}</dialog>${form('write')}`;
  const { page, agent, part } = await visit(t, body, { tools: {} });
  await page.evaluate(() =>
    addEventListener('submit', (event) => {
      event.preventDefault();
      event.respondWith(Promise.resolve('sent'));
    }),
  );
  await part('tools').waitFor();
  await agent.call('search', { q: 'a' });
  const reply = agent.call('write', { q: 'b' });
  await part('calls').getByText('In progress').waitFor();
  await page.locator('[data-webmcp-filled]').getByRole('button', { name: 'Send write' }).click();
  await reply;
  assert.match((await rowsIn(part('calls'))).join('|'), /^Write [^|]* Done\|Search [^|]* Done$/);
});

test('an approval is listed, and forgetting it by keyboard makes the tool ask again', async (t) => {
  const { page, agent, ask, part } = await visit(
    t,
    `${PANEL}<webmcp-confirm tool="pay" remember="always"></webmcp-confirm>`,
  );
  const { reply } = await ask();
  await part('remember').click();
  await Promise.all([agent.accept(), reply]);
  await part('tools').getByText('Allowed without asking').waitFor();
  assert.deepEqual(await rowsIn(part('approvals')), ['Pay Always Forget']);
  await part('forget').press('Enter');
  await part('approvals').waitFor({ state: 'detached' });
  assert.equal(await page.evaluate(() => document.activeElement.localName), 'webmcp-panel');
  await ask();
});

for (const host of HOSTS) {
  test(`${host}: off withdraws every tool, holds across pages and tabs, and on brings them back`, async (t) => {
    const { page, agent, part, errors } = await visit(t, PANEL + form('sign_up'), { host });
    const tab = await page.context().newPage();
    await tab.goto(publish(form('search')));
    const other = await agentFor(tab, host);
    await namesAre(other, 'search');

    await part('switch').press('Space');
    await Promise.all([namesAre(agent), namesAre(other)]);
    assert.equal((await rowsIn(part('tools'))).length, 2);
    await Promise.all([page.reload(), tab.reload()]);
    await offer(page, { pay: {} });
    await page.getByText('The tools are off on every page').waitFor();
    await Promise.all([namesAre(agent), namesAre(other)]);

    await part('switch').click();
    await Promise.all([namesAre(agent, 'pay', 'sign_up'), namesAre(other, 'search')]);
    assert.deepEqual(errors, []);
  });
}

test('off covers bare forms that come later and those in shadow roots', async (t) => {
  const before = (page) => page.addInitScript(() => localStorage.setItem('menupan:off', 'damaged'));
  const { page, agent } = await visit(t, `${form('first')}<div id="late"></div>`, {
    before,
  });
  await namesAre(agent);
  const add = (parent, toolname) => {
    const added = document.createElement('form');
    added.setAttribute('toolname', toolname);
    added.setAttribute('tooldescription', 'Added.');
    parent.append(added);
  };
  await page.evaluate(`(${add})(document.body, 'second')`);
  await page.evaluate(
    `const host = document.createElement('div'); (${add})(host.attachShadow({ mode: 'open' }), 'third'); late.append(host)`,
  );
  await namesAre(agent);
  await page.evaluate(() => {
    localStorage.clear();
    dispatchEvent(new StorageEvent('storage'));
  });
  await namesAre(agent, 'first', 'pay', 'second', 'third');
});

for (const host of HOSTS) {
  test(`${host}: switching off in another tab ends the call in the dialog, and both sides are told why`, async (t) => {
    const { page, ask, part, runs } = await visit(t, PANEL, { host, tools: { pay: { confirm: true } } });
    const { reply } = await ask();
    const tab = await page.context().newPage();
    await tab.goto(publish(PANEL));
    await tab.getByRole('switch').click();
    const { error } = await reply;
    assert.equal(error.code, 'unavailable');
    assert.match(error.message, /switched this site's tools off\. Nothing ran\./);
    await part('calls').getByText('Stopped by the switch').waitFor();
    assert.deepEqual(await runs(), []);
  });
}

test('it lists the calls that were made on a page with no panel', async (t) => {
  const { page, agent, part } = await visit(t, '');
  await agent.call('pay');
  await page.goto(publish(PANEL));
  await part('calls').waitFor();
  assert.match((await rowsIn(part('calls'))).join('|'), /^Pay [^|]* Done$/);
});

test('after three refusals it shows the pause and its length, and the visitor can end it', async (t) => {
  const { page, agent, ask, part } = await visit(t, PANEL, { tools: { pay: { confirm: true } } });
  for (let refusals = 0; refusals < 3; refusals++) await Promise.all([agent.call('pay'), agent.decline()]);
  assert.equal(await codeOf(agent.call('pay')), 'declined');
  assert.match(await part('pause').innerText(), /cannot ask you again for 0:[0-3]\d/);
  await part('calls').getByText('Refused by the pause').waitFor();
  assert.equal(await part('calls').getByText('Declined').count(), 3);
  await assertAccessible(page, 'webmcp-panel');
  await part('resume').press('Enter');
  await part('pause').waitFor({ state: 'detached' });
  await ask();
});

test('once the page drops remember, it says that the tool asks again', async (t) => {
  const gate = '<webmcp-confirm tool="pay" remember="always"></webmcp-confirm>';
  const { page, agent, ask, part } = await visit(t, PANEL + gate);
  const { reply } = await ask();
  await part('remember').click();
  await Promise.all([agent.accept(), reply]);
  await part('tools').getByText('Allowed without asking').waitFor();
  await page.locator('webmcp-confirm').evaluate((element) => element.removeAttribute('remember'));
  await part('tools').getByText('Asks you first').waitFor();
  assert.deepEqual(await rowsIn(part('approvals')), ['Pay No longer applies: the tool asks again Forget']);
});

test('when storage refuses the choice, off lasts for the page and says so', async (t) => {
  const { page, agent, part } = await visit(t, PANEL);
  await page.evaluate(() => void (Storage.prototype.setItem = () => JSON.parse('full')));
  await part('switch').click();
  await page.getByText('until you leave this page').waitFor();
  await namesAre(agent);
});

test('it owns up to a tool that the switch cannot reach', async (t) => {
  const { page, part } = await visit(t, PANEL, { tools: {} });
  await page.evaluate(() =>
    document.modelContext.registerTool({ name: 'own', description: 'Own.', execute: () => 1 }),
  );
  await part('switch').click();
  await part('tools').getByText('Not covered by the switch').waitFor();
});

test('a visitor loads no inspector, and without WebMCP no panel', async (t) => {
  const loaded = (page) =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    );
  const shown = await visit(t, PANEL);
  await shown.part('tools').waitFor();
  assert.match(await loaded(shown.page), /panel/);
  assert.doesNotMatch(await loaded(shown.page), /inspector/);
  const plain = await visit(t, PANEL, { host: 'none' });
  await plain.page.waitForLoadState('networkidle');
  assert.doesNotMatch(await loaded(plain.page), /panel/);
});

for (const [look, options] of Object.entries(LOOKS)) {
  test(`the panel passes axe and fits, empty, busy and off: ${look}`, async (t) => {
    const body = `${PANEL}<webmcp-confirm tool="pay" remember="session"></webmcp-confirm>`;
    const { page, agent, ask, part } = await visit(t, body, { tools: {}, ...options });
    await part('switch').waitFor();
    await assertAccessible(page, 'webmcp-panel');
    await offer(page, { pay: {} });
    await page.evaluate(() =>
      offer('never_ends_and_has_a_very_long_name_indeed', { execute: () => new Promise(() => {}) }),
    );
    const { reply } = await ask();
    await part('remember').click();
    await Promise.all([agent.accept(), reply]);
    agent.call('never_ends_and_has_a_very_long_name_indeed').catch(() => {});
    await Promise.all([page.locator('.running').waitFor(), part('forget').waitFor()]);
    await assertAccessible(page, 'webmcp-panel');
    await part('switch').click();
    await assertAccessible(page, 'webmcp-panel');
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}
