// A form as a tool, from its schema to its filling. The tests that need a server are in ../form.
import { assert } from '@open-wc/testing/pure';
import { call, HOSTS, schemaOf, until, useHost, whenTool } from '../../support/in-page-agent.js';
import { ECHO, formTool, show } from '../../support/in-page-markup.js';

const GO = '<button>Go</button>';
const propertiesOf = async (name) => Object.keys((await schemaOf(name)).properties);
const pathsOf = (reply) => reply.error?.issues?.map(({ path }) => path);
const showForm = async (...parts) => (await show(formTool(...parts))).querySelector('form');
const whenFilled = (form) => until(() => form.matches('[data-webmcp-filled]'));

describe('its schema', () => {
  it('names tell secrets from ordinary fields', async () => {
    const secret = `Input.TwoFactorCode recovery_code sms_code authcode user_pass pass1 x_card_code CVVCode
    ctl00$Main$txtCardNumber card[expiry] exp_month ccnum creditCardNumber user[otp_attempt]`;
    const ordinary = `password_reset[email] forgot_password_username acc_number passenger
    boarding_pass pincode pin_code zip_code discount_code gift_card_note experience`;
    const inputs = `${secret} ${ordinary}`.split(/\s+/).map((name) => `<input name="${name}">`);
    await show(formTool(inputs.join('')));
    assert.deepEqual(await propertiesOf('t'), ordinary.replace('[email]', '_email').split(/\s+/));
  });

  it('honeypots of every common make are left out', async () => {
    const traps = [
      '<p style="display:none!important"><label>Δ<textarea name="ak_hp"></textarea></label><input type="hidden" name="ak_js"></p>',
      '<div style="position:absolute;left:-5000px" aria-hidden="true"><input name="b_1" tabindex="-1"></div>',
      '<input name="flat" style="width:0;height:0;border:0;padding:0">',
      '<div style="position:absolute;right:-9999px"><input name="right"></div>',
    ];
    await show(formTool(`<input name="a">${traps.join('')}${GO}`));
    assert.deepEqual(await propertiesOf('t'), ['a']);
  });

  it('row checkboxes that share a label are told apart by their rows', async () => {
    const row = (id, label, name) =>
      `<tr><th><input type="checkbox" name="ids" value="${id}" aria-label="${label}"><td>${name}`;
    const rows = row(1, 'Select', 'Ana') + row(2, 'Select', 'Ben') + row(3, 'Select Chul', 'Chul (new)');
    await show(formTool(`<table>${rows}</table>`));
    const inputSchema = await schemaOf('t');
    assert.match(
      inputSchema.properties.ids.description,
      /"1" = Select: Ana; "2" = Select: Ben; "3" = Select Chul$/,
    );
  });
});

describe('filling it in', () => {
  it('fills in the form and submits it through its listeners', async () => {
    await showForm(
      '<input name="n" type="number" step="0.01"><select name="s"><option>a<option>b</select><input type="checkbox" name="c">',
    );
    assert.deepEqual((await call('t', { n: 12345.67, s: 'b', c: true })).result, {
      n: '12345.67',
      s: 'b',
      c: 'on',
    });
  });

  it("lists every fault at once, before the page's listeners see a bad value", async () => {
    const form = await showForm(
      '<input name="n" type="number" max="9"><input name="p" pattern="a+"><input name="e" type="email">',
    );
    let heard = 0;
    form.addEventListener('input', () => heard++);
    assert.deepEqual([pathsOf(await call('t', { n: 10, p: 'b', e: 'kim' })), heard], [['n', 'p', 'e'], 0]);
  });

  for (const host of HOSTS) {
    it(`a novalidate form still refuses what its schema does, with every issue, ${host}`, async () => {
      useHost(host);
      const controls = `<input type="email" name="email"><input type="number" name="qty" min="1" max="9">
        <input type="number" name="whole"><input name="zip" pattern="\\d{5}"><input type="url" name="url">
        <input type="date" name="day" min="2027-01-01"><input type="color" name="tint" value="#ff0000">${GO}`;
      const form = await showForm(controls, 'autosubmit', `novalidate ${ECHO}`);
      let submits = 0;
      form.addEventListener('submit', () => submits++);
      const input = { email: 'x', qty: 10, whole: 1.5, zip: '1', url: 'y', day: '2020-01-01', tint: '' };
      assert.deepEqual([pathsOf(await call('t', input)), submits], [Object.keys(input), 0]);
    });
  }

  it('leaves an empty required field to the page under novalidate', async () => {
    await showForm('<input name="e" type="email" required>', 'autosubmit', `novalidate ${ECHO}`);
    assert.deepEqual((await call('t', { e: '' })).result, { e: '' });
  });

  it('keeps a password secret after "show password"', async () => {
    const form = await showForm('<input name="user"><input name="p" type="password">');
    await whenTool('t');
    Object.assign(form.p, { type: 'text', value: 'hunter2' });
    assert.strictEqual((await call('t', { p: 'guess' })).error.code, 'invalid_input');
    assert.deepEqual((await call('t', { user: 'kim' })).result, { user: 'kim', p: '[hidden]' });
  });

  it('a pattern that backtracks without end is answered, and a long valid value still passes', async () => {
    const [pattern, name] = ['([A-Za-z]+ ?)+', 'Wolfeschlegelsteinhausenbergerdorffwelchevoraltern'];
    const box = await show(`${formTool(`<input name="a" pattern="${pattern}">`)}
      <webmcp-tool name="s" description="Greet."><webmcp-param name="a" pattern="${pattern}"></webmcp-param></webmcp-tool>`);
    box.lastElementChild.execute = () => 1;
    for (const tool of ['t', 's']) {
      for (const a of [`${name}.`, `${name}. ${name}`])
        assert.strictEqual((await call(tool, { a })).error.code, 'invalid_input');
      assert.isTrue((await call(tool, { a: name })).ok);
    }
  });
});

describe('restoring it', () => {
  it('a read-only form is restored after its call', async () => {
    const listener = `onsubmit="event.preventDefault(); out.textContent = 'Found ' + q.value"`;
    const form = await showForm('<input name="q">', 'readonly autosubmit result-from="#out"', listener);
    await whenTool('t');
    form.q.value = 'mine';
    assert.strictEqual((await call('t', { q: 'mug' })).result.text, 'Found mug');
    assert.strictEqual(form.q.value, 'mine');
  });

  it('a cancelled call restores the form', async () => {
    const form = await showForm('<input name="a">', '');
    await whenTool('t');
    form.a.value = 'mine';
    const cancel = new AbortController();
    // A host rejects the call that its agent cancels.
    const pending = call('t', { a: 'theirs' }, cancel).catch(() => {});
    await whenFilled(form);
    assert.strictEqual(form.a.value, 'theirs');
    cancel.abort();
    await pending;
    await until(() => form.a.value === 'mine' && !form.matches('[data-webmcp-filled]'));
  });

  for (const [method, code] of Object.entries({ reset: 'declined', remove: 'unavailable' })) {
    it(`form.${method}() ends a call that waits for the person with ${code}`, async () => {
      const form = await showForm('<input name="a">', '');
      const pending = call('t', { a: 'x' });
      await whenFilled(form);
      form[method]();
      assert.strictEqual((await pending).error.code, code);
    });
  }
});
