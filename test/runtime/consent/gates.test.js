import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, visit } from '../../support/consent-site.js';
import { until } from '../../support/until.js';

const GATE = '<webmcp-confirm tool="pay"></webmcp-confirm>';
const inShadow = (html) => `<div><template shadowrootmode="open">${html}</template></div>`;

const PLACES = {
  'a shadow root': inShadow(inShadow(GATE)),
  'the element of a typed tool': '<webmcp-tool use="pay"><webmcp-confirm></webmcp-confirm></webmcp-tool>',
  'its tool, under a misspelt name':
    '<webmcp-tool use="pay"><webmcp-confirm tool="pya"></webmcp-confirm></webmcp-tool>',
  'a hidden ancestor': `<div hidden>${GATE}</div>`,
  'an inert ancestor': `<div inert>${GATE}</div>`,
  'a closed <details>': `<details><summary>More</summary>${GATE}</details>`,
  'a closed dialog': `<dialog>${GATE}</dialog>`,
  'a link': `<a href="/elsewhere">${GATE}</a>`,
  'a host that does not slot it': `<div><template shadowrootmode="open"></template>${GATE}</div>`,
  'a disabled fieldset': `<fieldset disabled>${GATE}</fieldset>`,
  'an ancestor that is invisible and takes no clicks': `<div class="ghost">${GATE}</div>`,
};
for (const [place, body] of Object.entries(PLACES)) {
  test(`a gate in ${place} asks, before the elements are defined`, async (t) => {
    const css = '.ghost { visibility: hidden; pointer-events: none; opacity: 0; scale: 0 }';
    const { page, agent, ask, runs } = await visit(t, body, { elements: false, css });
    const address = page.url();
    const { reply } = await ask();
    assert.deepEqual(await runs(), []);
    await agent.accept();
    assert.equal(await codeOf(reply), 'ok');
    assert.equal(page.url(), address);
    assert.equal(await page.locator('[data-stand-in]').count(), 0);
  });
}

test('a gate in a closed shadow root asks once the elements are defined', async (t) => {
  const { page, agent, runs } = await visit(t, '<div id="host"></div>', { frozen: true });
  await page.evaluate(() => {
    window.gate = Object.assign(document.createElement('webmcp-confirm'), { tool: 'pay' });
    host.attachShadow({ mode: 'closed' }).append(gate);
  });
  const reply = agent.call('pay');
  await until(() => page.evaluate(() => gate.shadowRoot.querySelector('dialog')?.open));
  await page.keyboard.press('Escape');
  assert.equal(await codeOf(reply), 'declined');
  assert.deepEqual(await runs(), []);
});

test('a dialog survives its element being defined, and its gate being hidden', async (t) => {
  const { page, agent, ask, dialog } = await visit(t, `<main>${GATE}</main>`, { elements: false });
  const { reply } = await ask();
  const before = await dialog.boundingBox();
  await page.evaluate(() =>
    import('/menupan/webmcp.js').then(() => customElements.whenDefined('webmcp-panel')).then(() => {}),
  );
  assert.deepEqual(await dialog.boundingBox(), before);
  await page.evaluate(() => (document.querySelector('main').hidden = true));
  await agent.accept();
  assert.equal(await codeOf(reply), 'ok');
});

test('a gate that is added, or removed, while a call waits its turn makes it ask', async (t) => {
  const { page, agent, runs } = await visit(t, '', { tools: { pay: {} } });
  await page.evaluate(() => {
    window.arrived = 0;
    globalThis[Symbol.for('menupan.hub')].addEventListener('call', ({ detail }) => detail.reply || arrived++);
    window.gate = Object.assign(document.createElement('webmcp-confirm'), { tool: 'pay' });
    return offer('slow', { execute: () => new Promise((resolve) => (window.finish = resolve)) });
  });
  for (const change of [() => document.body.append(gate), () => gate.remove()]) {
    await page.evaluate(() => Object.assign(window, { arrived: 0, finish: undefined }));
    const replies = Promise.all([agent.call('slow'), agent.call('pay')]);
    await page.waitForFunction(() => arrived === 2 && window.finish);
    await page.evaluate(change);
    await page.evaluate(() => finish());
    await agent.decline();
    assert.equal((await replies)[1].error.code, 'declined');
  }
  assert.deepEqual(await runs(), []);
});

test('a lone gate lends its words to the tools that ask, and makes no other tool ask', async (t) => {
  const lone =
    '<webmcp-confirm id="lone" heading="Our shop" message="Go on?" accept="Sure" remember="always"></webmcp-confirm>';
  const tools = { pay: { confirm: 'Pay now?' }, send: { confirm: true }, read: {} };
  const { page, agent, ask, part } = await visit(t, lone, { tools });
  assert.equal(await codeOf(agent.call('read')), 'ok');
  for (const [name, message] of [
    ['pay', 'Pay now?'],
    ['send', 'Go on?'],
  ]) {
    const { reply } = await ask(name);
    assert.equal(await page.locator('#lone [part=heading]').textContent(), 'Our shop');
    assert.equal(await part('message').textContent(), message);
    assert.equal(await part('accept').textContent(), 'Sure');
    assert.equal(await part('remember').count(), 0);
    await Promise.all([agent.decline(), reply]);
  }
});

test('the dialog does not move the page, even where undefined elements are hidden', async (t) => {
  const css =
    'body { display: grid; gap: 40px; align-content: center; height: 90vh } :not(:defined) { display: none }';
  const { page, agent, ask } = await visit(t, '<p>Shop</p>', {
    css,
    elements: false,
    tools: { pay: { confirm: true } },
  });
  const text = page.getByText('Shop');
  const before = await text.boundingBox();
  const { reply } = await ask();
  assert.deepEqual(await text.boundingBox(), before);
  await agent.accept();
  assert.equal(await codeOf(reply), 'ok');
});

test('inside a form, the dialog’s controls do not touch that form', async (t) => {
  const body = '<form><input name="a"><webmcp-confirm tool="pay" remember="session"></webmcp-confirm></form>';
  const { page, agent, ask, part } = await visit(t, body);
  await page.evaluate(() => {
    window.heard = [];
    const [form] = document.forms;
    for (const type of ['input', 'change', 'submit'])
      form.addEventListener(type, () => heard.push(type), true);
    for (const type of ['click', 'keydown']) form.addEventListener(type, () => heard.push(type));
  });
  const { reply } = await ask();
  await part('remember').click();
  await page.keyboard.press('Enter');
  await agent.accept();
  assert.equal(await codeOf(reply), 'ok');
  assert.deepEqual(await page.evaluate(() => [heard, document.forms[0].length]), [[], 1]);
});

test('it works above the page’s own modal, which Escape leaves open', async (t) => {
  const { page, agent, ask } = await visit(t, `${GATE}<dialog id="own"><button>Ok</button></dialog>`);
  await page.evaluate(() => own.showModal());
  const first = await ask();
  await page.keyboard.press('Escape');
  assert.equal(await codeOf(first.reply), 'declined');
  assert.ok(await page.evaluate(() => own.open));
  const [reply] = await Promise.all([agent.call('pay'), agent.accept()]);
  assert.ok(reply.ok);
});

test('a name that cannot be gated, and a bad attribute, are each reported once', async (t) => {
  const body = `${GATE}<webmcp-confirm tool="pya" timeout="soon" remember="yes"></webmcp-confirm><webmcp-confirm remember="always"></webmcp-confirm>`;
  const { errors } = await visit(t, body, { frozen: true });
  await until(() => errors.length >= 4);
  assert.equal(errors.length, 4);
  for (const fault of [
    /cannot gate "pya".*it has: pay/,
    /timeout="soon"/,
    /remember="yes"/,
    /not for one tool/,
  ])
    assert.match(errors.join('\n'), fault);
});

test('verify runs after acceptance with a copy of the arguments, and only true passes', async (t) => {
  const { page, agent, ask, runs } = await visit(t, GATE, { frozen: true });
  await page.evaluate(() => {
    window.seen = [];
    const verdicts = [
      () => true,
      () => false,
      () => Promise.reject(new Error('No key')),
      () => new Response('', { status: 403 }),
    ];
    document.querySelector('webmcp-confirm').verify = (input, { tool }) => {
      seen.push([tool, input.to.n]);
      const verdict = verdicts[input.to.n];
      input.to.n = 'changed';
      return verdict();
    };
  });
  for (const [n, expected] of ['ok', 'declined', 'declined', 'declined'].entries()) {
    const { reply } = await ask('pay', { to: { n } });
    assert.equal(await page.evaluate(() => seen.length), n);
    await page.clock.runFor(500);
    await agent.accept();
    assert.equal(await codeOf(reply), expected);
  }
  assert.deepEqual(await page.evaluate(() => seen[3]), ['pay', 3]);
  assert.deepEqual(await runs(), [{ to: { n: 0 } }]);
});

test('a verify that never settles times out, is told so, and frees the queue', async (t) => {
  const { page, agent, ask, runs } = await visit(t, GATE, { frozen: true });
  const { reply } = await ask();
  await page.evaluate(() => {
    document.querySelector('webmcp-confirm').verify = (_, { signal }) =>
      new Promise(() => (window.given = signal));
  });
  await page.clock.runFor(500);
  await agent.accept();
  await until(() => page.evaluate(() => Boolean(window.given)));
  await page.clock.fastForward(50_000);
  assert.equal(await codeOf(reply), 'timeout');
  assert.ok(await page.evaluate(() => given.aborted));
  await ask();
  assert.deepEqual(await runs(), []);
});
