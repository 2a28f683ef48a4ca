import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clickOn, codeOf, pointAt, visit } from '../../../support/consent-site.js';

const GATE = '<webmcp-confirm tool="pay"></webmcp-confirm>';

test('Decline has the focus, and the keyboard alone declines and accepts', async (t) => {
  const { page, ask, runs, errors } = await visit(t, `<input autofocus>${GATE}`, { frozen: true });
  const answer = async (...keys) => {
    const { reply } = await ask();
    await page.clock.runFor(500);
    for (const key of keys) await page.keyboard.press(key);
    return codeOf(reply);
  };
  assert.equal(await answer('Enter'), 'declined');
  assert.equal(await answer('Tab', 'Enter'), 'ok');
  assert.equal(await answer('Escape'), 'declined');
  assert.equal(await answer('Tab', 'Space'), 'ok');
  assert.equal((await runs()).length, 2);
  assert.equal(await page.evaluate(() => document.activeElement.localName), 'input');
  assert.deepEqual(errors, []);
});

test('Accept ignores the first 500 ms, anew for each request', async (t) => {
  const { page, agent, ask, part, dialog, runs } = await visit(t, GATE, { frozen: true });
  const first = await ask('pay', { n: 1 });
  const second = agent.call('pay', { n: 2 });
  for (const [n, reply] of [first.reply, second].entries()) {
    await dialog.locator('dd', { hasText: `${n + 1}` }).waitFor();
    await page.clock.runFor(499);
    await clickOn(page, part('accept'));
    assert.equal((await runs()).length, n);
    await page.clock.runFor(1);
    await clickOn(page, part('accept'));
    assert.equal(await codeOf(reply), 'ok');
  }
  assert.deepEqual(await runs(), [{ n: 1 }, { n: 2 }]);
});

test('a press that began too early does not count, however late it ends', async (t) => {
  const { page, ask, part, dialog, runs } = await visit(t, GATE, { frozen: true });
  await ask();
  await pointAt(page, part('accept'));
  await page.mouse.down();
  await page.clock.runFor(600);
  await page.mouse.up();
  assert.ok(await dialog.isVisible());
  assert.deepEqual(await runs(), []);
});

for (const key of ['Enter', 'Space']) {
  test(`${key} held down does not accept`, async (t) => {
    const { page, ask, dialog } = await visit(t, GATE, { frozen: true });
    const { reply } = await ask();
    await page.keyboard.press('Tab');
    await page.keyboard.down(key);
    await page.clock.runFor(600);
    await page.keyboard.down(key);
    await page.keyboard.up(key);
    assert.ok(await dialog.isVisible());
    await page.keyboard.press(key);
    assert.equal(await codeOf(reply), 'ok');
  });
}

test('a script can neither press Accept nor close the dialog into a yes', async (t) => {
  const { page, ask, part, dialog, runs } = await visit(t, GATE, { frozen: true });
  const { reply } = await ask();
  await page.clock.runFor(600);
  await part('accept').evaluate((button) => {
    button.click();
    button.dispatchEvent(new PointerEvent('click', { bubbles: true }));
  });
  await dialog.evaluate((element) => element.close('accept'));
  assert.equal(await codeOf(reply), 'declined');
  assert.deepEqual(await runs(), []);
});

test('the time left counts down to a timeout, which is not a refusal', async (t) => {
  const { page, ask, part, dialog } = await visit(
    t,
    '<webmcp-confirm tool="pay" timeout="70"></webmcp-confirm>',
    { frozen: true },
  );
  for (let round = 0; round < 4; round++) {
    const { reply } = await ask();
    assert.match(await part('timer').textContent(), /1:10/);
    await page.clock.fastForward(65_000);
    assert.match(await part('timer').textContent(), /0:05/);
    await page.clock.fastForward(5000);
    const { error } = await reply;
    assert.equal(error.code, 'timeout');
    assert.match(error.message, /70 s\. Nothing ran/);
    assert.equal(await dialog.count(), 0);
  }
});

const ENDINGS = {
  'removing the gate': () => document.querySelector('webmcp-confirm').remove(),
  'moving the gate': () => document.body.prepend(document.querySelector('webmcp-confirm')),
  'removing the dialog': () => document.querySelector('webmcp-confirm').shadowRoot.replaceChildren(),
  'going to another path in the same document': () => history.pushState(null, '', '/elsewhere'),
  'hiding the page for good': () => dispatchEvent(new PageTransitionEvent('pagehide')),
};
for (const [name, ending] of Object.entries(ENDINGS)) {
  test(`${name} means no`, async (t) => {
    const { page, ask, dialog, runs } = await visit(t, `<p>Shop</p>${GATE}`);
    const { reply } = await ask();
    await page.evaluate(ending);
    assert.equal(await codeOf(reply), 'cancelled');
    assert.equal(await dialog.count(), 0);
    assert.deepEqual(await runs(), []);
  });
}

test('cancelling closes the dialog, and a withdrawn tool does not run', async (t) => {
  const { page, ask, dialog, runs } = await visit(t, '', { host: 'minimal', tools: {} });
  await page.evaluate(() =>
    offer('pay', { confirm: true }, { signal: (window.offered = new AbortController()).signal }),
  );
  const controller = new AbortController();
  await ask('pay', {}, { signal: controller.signal });
  controller.abort();
  await dialog.waitFor({ state: 'detached' });
  const { reply } = await ask();
  await page.evaluate(() => offered.abort());
  assert.equal(await codeOf(reply), 'unavailable');
  assert.equal(await dialog.count(), 0);
  assert.deepEqual(await runs(), []);
});

test('from the third refusal in a row, requests are declined for a while without a dialog', async (t) => {
  const { page, agent, ask } = await visit(t, GATE, { frozen: true, tools: { pay: {}, read: {} } });
  const refuse = async (times) => {
    for (let count = 0; count < times; count++) await Promise.all([agent.call('pay'), agent.decline()]);
  };
  await refuse(3);
  assert.match((await agent.call('pay')).error.message, /not be asked for 30 s/);
  assert.equal(await codeOf(agent.call('read')), 'ok');
  await page.clock.fastForward(30_000);
  await refuse(1);
  const { error } = await agent.call('pay');
  assert.equal(error.code, 'declined');
  assert.match(error.message, /for 60 s/);
  await page.clock.fastForward(60_000);
  const { reply } = await ask();
  await page.clock.runFor(500);
  await Promise.all([reply, agent.accept()]);
  await refuse(2);
  await ask();
});

test('an agent that keeps opening and cancelling the dialog is paused too', async (t) => {
  const { agent, ask, dialog } = await visit(t, GATE, { frozen: true });
  for (let count = 0; count < 10; count++) {
    const controller = new AbortController();
    await ask('pay', {}, { signal: controller.signal });
    controller.abort();
    await dialog.waitFor({ state: 'detached' });
  }
  assert.equal(await codeOf(agent.call('pay')), 'declined');
});

test('read-only calls that overlap ask one at a time, and one yes covers one of them', async (t) => {
  const tools = { pay: { confirm: true, annotations: { readOnlyHint: true } } };
  const { agent, dialog, runs } = await visit(t, '', { tools });
  const replies = [1, 2].map((n) => codeOf(agent.call('pay', { n })));
  await agent.accept();
  await dialog.locator('dd', { hasText: '2' }).waitFor();
  await agent.decline();
  assert.deepEqual(await Promise.all(replies), ['ok', 'declined']);
  assert.deepEqual(await runs(), [{ n: 1 }]);
});

test('ctx.confirm() asks in mid-call, and a no says that the tool had started', async (t) => {
  const { page, agent, ask, part } = await visit(t, '', { tools: {}, elements: false });
  await page.evaluate(() =>
    offer('pay', { execute: ({ to }, ctx) => ctx.confirm(`The price rose.\nPay ${to}?`).then(() => 'paid') }),
  );
  const { reply } = await ask('pay', { to: '{to}\u202e' });
  assert.match(await part('message').innerText(), /^The price rose\.\nPay \{to\}⟨U\+202E⟩\?$/);
  await agent.decline();
  const { error } = await reply;
  assert.equal(error.code, 'declined');
  assert.match(error.message, /had started/);
  assert.doesNotMatch(error.message, /Nothing ran/);
  const [accepted] = await Promise.all([agent.call('pay'), agent.accept()]);
  assert.deepEqual(accepted, { ok: true, result: 'paid' });
});

test('a dialog that cannot be shown refuses the call, and the next call tries again', async (t) => {
  const { page, agent, runs } = await visit(t, GATE, { elements: false });
  await page.evaluate(() => {
    const { prototype } = HTMLDialogElement;
    const { showModal } = prototype;
    prototype.showModal = () => {
      prototype.showModal = showModal;
      throw new Error('Broken');
    };
  });
  assert.equal(await codeOf(agent.call('pay')), 'consent_unavailable');
  assert.deepEqual(await runs(), []);
  const [reply] = await Promise.all([agent.call('pay'), agent.accept()]);
  assert.ok(reply.ok);
});
