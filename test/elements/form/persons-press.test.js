// Forms as Rails, Django, Laravel, WordPress, ASP.NET, Shopify and Bootstrap sites write them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, formTool, openMarkup } from '../../support/markup-site.js';

const GO = '<button>Go</button>';
const READS = 'autosubmit result-from="#out" error-from=".invalid-feedback"';
const BOOTSTRAP =
  '<style>.invalid-feedback{display:none}.is-invalid~.invalid-feedback{display:block}</style>';
const propertiesOf = async (agent) => Object.keys((await agent.tools())[0].inputSchema.properties);
const pathsOf = (reply) => reply.error?.issues?.map(({ path }) => path);

for (const host of HOSTS) {
  test(`a novalidate form still refuses what its schema does, with every issue, ${host}`, async (t) => {
    const controls = `<input type="email" name="email"><input type="number" name="qty" min="1" max="9">
      <input type="number" name="whole"><input name="zip" pattern="\\d{5}"><input type="url" name="url">
      <input type="date" name="day" min="2027-01-01"><input type="color" name="tint" value="#ff0000">${GO}`;
    const { agent, received } = await openMarkup(t, formTool(controls, undefined, 'novalidate'), { host });
    const input = { email: 'x', qty: 10, whole: 1.5, zip: '1', url: 'y', day: '2020-01-01', tint: '' };
    assert.deepEqual(pathsOf(await agent.call('t', input)), Object.keys(input));
    assert.deepEqual(received, []);
  });
}

test('a custom control that checks nothing itself is held to its schema', async (t) => {
  const script = `<script>customElements.define('x-field', class extends HTMLElement {
    static formAssociated = true; #internals = this.attachInternals(); #value = '';
    get value() { return this.#value }
    set value(value) { this.#internals.setFormValue((this.#value = value)) } })</script>`;
  const controls = `<x-field name="qty" type="number" max="9"></x-field><x-field name="zip" pattern="\\d{5}"></x-field>${GO}`;
  const { agent, received } = await openMarkup(t, script + formTool(controls));
  assert.deepEqual(pathsOf(await agent.call('t', { qty: 10, zip: 'x' })), ['qty', 'zip']);
  await agent.call('t', { qty: 9, zip: '12345' });
  assert.deepEqual(
    received.map(({ body }) => body),
    ['qty=9&zip=12345'],
  );
});

test('names tell secrets from ordinary fields', async (t) => {
  const secret = `Input.TwoFactorCode recovery_code sms_code authcode user_pass pass1 x_card_code CVVCode
    ctl00$Main$txtCardNumber card[expiry] exp_month ccnum creditCardNumber user[otp_attempt]`;
  const ordinary = `password_reset[email] forgot_password_username acc_number passenger
    boarding_pass pincode pin_code zip_code discount_code gift_card_note experience`;
  const inputs = `${secret} ${ordinary}`.split(/\s+/).map((name) => `<input name="${name}">`);
  const { agent } = await openMarkup(t, formTool(inputs.join('')));
  assert.deepEqual(await propertiesOf(agent), ordinary.replace('[email]', '_email').split(/\s+/));
});

test('the words of a button named after a password are not blotted out', async (t) => {
  const { agent } = await openMarkup(t, formTool('<input type="submit" name="reset_password" value="Sent">'));
  assert.equal((await agent.call('t', {})).result.text, 'Sent');
});

test('honeypots of every common make are left out', async (t) => {
  const traps = [
    '<p style="display:none!important"><label>Δ<textarea name="ak_hp"></textarea></label><input type="hidden" name="ak_js"></p>',
    '<div style="position:absolute;left:-5000px" aria-hidden="true"><input name="b_1" tabindex="-1"></div>',
    '<input name="flat" style="width:0;height:0;border:0;padding:0">',
    '<div style="position:absolute;right:-9999px"><input name="right"></div>',
  ];
  const { agent } = await openMarkup(t, formTool(`<input name="a">${traps.join('')}${GO}`));
  assert.deepEqual(await propertiesOf(agent), ['a']);
});

for (const marker of ['aria-required="true"', 'data-val="true" data-val-required="Needed"']) {
  test(`${marker} requires a field, and leaves an empty password to the person`, async (t) => {
    const controls = `<input name="user" ${marker}><input type="password" name="pw" ${marker}>
      <input type="checkbox" name="RememberMe" data-val-required="Needed">${GO}`;
    const { page, agent, received } = await openMarkup(t, formTool(controls));
    assert.deepEqual((await agent.tools())[0].inputSchema.required, ['user']);
    const reply = agent.call('t', { user: 'kim' });
    await Promise.race([page.waitForSelector('[data-webmcp-filled]'), reply]);
    assert.deepEqual(received, []);
    await page.fill('[name=pw]', 'hunter2');
    await page.keyboard.press('Enter');
    assert.equal((await reply).ok, true);
  });
}

for (const [kind, attributes] of [
  ['by the browser', 'autosubmit'],
  ['off stage', 'readonly autosubmit result-from="#elsewhere"'],
]) {
  test(`the address of a search sent ${kind} holds no hidden or ignored value`, async (t) => {
    const controls = `<input name="q"><input type="hidden" name="account" value="a77">
      <input name="note" value="private" data-webmcp-ignore><input name="trap" value="bait" hidden>`;
    const { agent } = await openMarkup(t, formTool(controls, attributes, 'method="get"'), {
      routes: { '/send': answer('<p id="elsewhere">Found</p>') },
    });
    const reply = await agent.call('t', { q: 'mug' });
    assert.equal(reply.navigatingTo ?? reply.result.url, '/send?q=mug');
  });
}

test('a token that only a link holds is not read out', async (t) => {
  const { agent } = await openMarkup(
    t,
    `<webmcp-tool name="t" description="Test." result-from="p"></webmcp-tool>
    <p><a href="/cart?remove_item=7&_wpnonce=9f8e7d6c5b">Remove</a></p>`,
  );
  assert.equal((await agent.call('t', {})).result.text, '[Remove](/cart?remove_item=7)');
});

const SUBMITS_LATER = `<input name="a" onchange="setTimeout(() => {
  form.submit(); form.requestSubmit(); form.querySelector('button').click(); console.log('tried') }, 200)">${GO}`;
const logged = (page, text) => page.waitForEvent('console', (message) => message.text() === text);

test("a page's delayed submit is not the person's own", async (t) => {
  // Playwright's own scripts activate the page for a while.
  const idle =
    "<script>setInterval(() => navigator.userActivation.isActive || console.log('idle'), 100)</script>";
  const { page, agent, received } = await openMarkup(t, formTool(SUBMITS_LATER, 'result-from="#out"') + idle);
  await agent.tools();
  await logged(page, 'idle');
  const reply = agent.call('t', { a: 'x' });
  await logged(page, 'tried');
  assert.equal(await page.locator('[data-webmcp-filled]').count(), 1);
  await page.click('button');
  assert.equal((await reply).result.text, 'Sent');
  assert.equal(received.length, 1);
});

for (const [outcome, attributes, sent] of [
  ['sent', undefined, 1],
  ['declined', 'consequential', 0],
]) {
  test(`a page's delayed submit is held back after a call that was ${outcome}, and the person's is not`, async (t) => {
    const { page, agent, received } = await openMarkup(t, formTool(SUBMITS_LATER, attributes), {
      routes: { '/send': answer('', 204) },
    });
    await Promise.all([agent.call('t', { a: 'x' }), sent || agent.decline()]);
    await page.evaluate(() =>
      new Promise((resolve) => setTimeout(resolve, 200)).then(() => fetch('/favicon.ico')),
    );
    assert.equal(received.length, sent);
    await Promise.all([page.waitForRequest('**/send'), page.click('button')]);
  });
}

test('another tool may submit the form right after a call on it', async (t) => {
  const next = `<webmcp-tool name="next" description="Test." autosubmit>
    <button type="button" onclick="document.forms[0].submit()">Next</button></webmcp-tool>`;
  const { page, agent } = await openMarkup(
    t,
    formTool(GO, 'autosubmit', 'onsubmit="event.respondWith(1)"') + next,
  );
  const [, reply] = await Promise.all([agent.call('t', {}), agent.call('next', {})]);
  assert.equal(reply.navigatingTo, '/send');
  await page.waitForURL('**/send');
});

for (const [kind, listener, input] of [
  ['Bootstrap', 'if (!checkValidity()) event.preventDefault()', { a: 'x', terms: false }],
  ['jQuery Validation', "a.ariaInvalid = 'true'; return false", { a: 'x', terms: true }],
]) {
  test(`a form that ${kind} holds back is a failure that names the field`, async (t) => {
    const controls = `<input name="a"><input type="checkbox" name="terms" required>${GO}`;
    const { agent } = await openMarkup(
      t,
      formTool(controls, 'autosubmit', `novalidate onsubmit="${listener}"`),
    );
    assert.deepEqual(pathsOf(await agent.call('t', input)), [input.terms ? 'a' : 'terms']);
  });
}

test('a listener that sends the form and then resets it is a success', async (t) => {
  const listener = 'novalidate onsubmit="reset(); return false"';
  const { agent } = await openMarkup(t, formTool(`<input name="a" required>${GO}`, 'autosubmit', listener));
  assert.deepEqual(await agent.call('t', { a: 'x' }), { ok: true });
});

test('a button whose own listener sends the form and then resets it is a success', async (t) => {
  const controls = '<input name="a" required><button onclick="form.reset(); return false">Go</button>';
  const { agent } = await openMarkup(t, formTool(controls, 'autosubmit'));
  assert.deepEqual(await agent.call('t', { a: 'x' }), { ok: true });
});

test('action="javascript:…" leaves the outcome to the page', async (t) => {
  const form = `action="javascript:void 0" onsubmit="out.textContent = 'Done'"`;
  const { agent } = await openMarkup(t, formTool(GO, undefined, form));
  assert.deepEqual(await agent.call('t', {}), { ok: true, result: { text: 'Done' } });
});

test('an error that shows only beside its invalid field reaches the agent and the person', async (t) => {
  const rendered = `<div><input name="a" class="is-invalid"><small>Help</small><span class="invalid-feedback">Taken</span></div><p id="out">Empty</p>`;
  const { page, agent } = await openMarkup(t, formTool(`<input name="a">${GO}`, READS), {
    routes: { '/send': answer(BOOTSTRAP + rendered) },
  });
  assert.equal((await agent.call('t', { a: 'x' })).error?.details, 'Taken');
  assert.match(await page.innerText('body'), /Taken/);
});
