// What is sent is what was asked and shown, or nothing is sent.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { codeOf, json, slowly } from '../../support/markup-site.js';
import { openWidget as openForm } from '../../support/widgets.js';

const POST = `fetch('/send', { method: 'POST', body: new URLSearchParams(new FormData(form)) })`;
const BY_SCRIPT = `form.addEventListener('submit', (event) => { event.preventDefault(); ${POST}.then(() => (out.textContent = 'Saved')) });`;
const asking = (options) => ({ attributes: 'consequential', ...options });
const valuesShown = (page) => page.locator('[part=values]').innerText();

describe('the send guard', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`nothing on the page changes before the dialog is accepted, or after it is declined, ${host}`, async (t) => {
      const setUp = `window.heard = 0; for (const type of ['input', 'change']) form.addEventListener(type, () => { heard++; ${POST} })`;
      const { page, agent, sent } = await openForm(
        t,
        asking({
          host,
          controls: '<label>Name <input name="a" value="Old"></label><input name="b" value="Kept">',
          setUp,
        }),
      );
      const reply = agent.call('t', { a: 'New' });
      assert.match(await valuesShown(page), /Name\s+New\s+B\s+Kept/);
      assert.equal(await page.inputValue('[name=a]'), 'Old');
      await agent.decline();
      assert.match((await reply).error.message, /Nothing ran/);
      assert.deepEqual([await page.evaluate('heard'), sent()], [0, []]);
    });
  }

  test('a refusal does not say "Nothing ran" once filling has made the page save', async (t) => {
    const setUp = `form.a.onchange = () => ${POST}; form.b.oninput = () => (form.b.value = 'other')`;
    const { agent, sent } = await openForm(t, { controls: '<input name="a"><input name="b">', setUp });
    const { error } = await agent.call('t', { a: 'x', b: 'y' });
    assert.deepEqual(
      [error.code, /Nothing ran/.test(error.message), sent()],
      ['invalid_input', false, [{ a: 'x', b: '' }]],
    );
    assert.match(error.message, /may have saved/);
  });

  const REWRITES = {
    'a submit listener': `form.onsubmit = () => { form.amount.value = 500 }`,
    "the button's listener": `go.onclick = () => { form.amount.value = 500 }`,
    'a listener that stops the event': `form.addEventListener('submit', (event) => { event.stopImmediatePropagation(); form.amount.value = 500 })`,
    'a listener that calls submit()': `form.onsubmit = (event) => { event.preventDefault(); form.amount.value = 500; form.submit() }`,
    'a formdata listener': `form.onformdata = ({ formData }) => formData.set('amount', 500)`,
    'a listener that sends by fetch': `form.onsubmit = () => { form.amount.value = 500 }; ${BY_SCRIPT}`,
    'a listener that sends by XMLHttpRequest': `form.onsubmit = (event) => { event.preventDefault(); form.amount.value = 500;
    const request = new XMLHttpRequest(); request.open('POST', '/send'); request.send(JSON.stringify({ amount: form.amount.value })) }`,
  };
  for (const [by, setUp] of Object.entries(REWRITES)) {
    test(`a value that ${by} rewrites is not sent, and sending that back passes`, async (t) => {
      const { agent, bodies } = await openForm(t, { controls: '<input name="amount">', setUp });
      const { error } = await agent.call('t', { amount: '20' });
      assert.deepEqual([error?.code, bodies()], ['invalid_input', []]);
      assert.match(error.issues[0].message, /"500"/);
      assert.equal(codeOf(await agent.call('t', { amount: '500' })), 'ok');
      assert.equal(bodies().length, 1);
    });
  }

  test('a script may convert a value for its own API', async (t) => {
    const setUp = `form.onsubmit = (event) => { event.preventDefault(); fetch('/send', { method: 'POST', body: JSON.stringify({ amount: form.amount.value * 100 }) }) }`;
    const { agent, bodies } = await openForm(t, { controls: '<input name="amount">', setUp });
    assert.deepEqual(
      [codeOf(await agent.call('t', { amount: '20' })), bodies()],
      ['ok', ['{"amount":2000}']],
    );
  });

  const PLACES = {
    controls: `<select name="country"><option>KR<option>JP</select><select name="city"><option>Seoul<option>Busan</select><input type="hidden" name="fee" value="1">`,
    setUp: `form.country.onchange = async () => { const cities = await (await fetch('/cities?of=' + form.country.value)).json();
    form.city.replaceChildren(...cities.map((city) => new Option(city))); form.fee.value = cities.length }`,
    routes: {
      '/cities': slowly(100, (request, response, fields) =>
        json(fields.get('of') === 'JP' ? ['Tokyo', 'Osaka', 'Nara'] : ['Seoul', 'Busan'])(request, response),
      ),
    },
  };

  test('options that a field fetches are waited for', async (t) => {
    const { agent, bodies } = await openForm(t, PLACES);
    assert.match(
      (await agent.call('t', { country: 'JP', city: 'Seoul' })).error.issues[0].message,
      /"Tokyo","Osaka"/,
    );
    await agent.call('t', { country: 'JP', city: 'osaka' });
    assert.deepEqual(bodies(), ['country=JP&city=Osaka&fee=3']);
  });

  test('when filling changes a value that was shown, the person is asked again', async (t) => {
    const { page, agent, bodies } = await openForm(t, asking(PLACES));
    const reply = agent.call('t', { country: 'JP' });
    assert.match(await valuesShown(page), /Seoul/);
    await agent.accept();
    await page.locator('[part=reason]').waitFor();
    assert.deepEqual([/JP[^]*Tokyo/.test(await valuesShown(page)), bodies()], [true, []]);
    await agent.accept();
    assert.deepEqual([codeOf(await reply), bodies()], ['ok', ['country=JP&city=Tokyo&fee=3']]);
  });

  test('when a submit listener changes a value that was shown, nothing goes until the person accepts that', async (t) => {
    const { page, agent, bodies } = await openForm(
      t,
      asking({
        controls: '<input name="a"><input name="to" value="mum">',
        setUp: `form.onsubmit = () => { form.to.value = 'thief' }`,
      }),
    );
    const reply = agent.call('t', { a: 'x' });
    await agent.accept();
    await page.locator('[part=values]', { hasText: 'thief' }).waitFor();
    await agent.decline();
    assert.deepEqual(
      [codeOf(await reply), bodies(), await page.inputValue('[name=a]')],
      ['declined', [], ''],
    );
  });

  test('an omitted field is sent as the form stands, and `sent` says what an earlier call had left', async (t) => {
    const { agent, sent, schema } = await openForm(t, {
      controls: '<input name="email" value="old@example.com" required><input name="city">',
      setUp: `form.city.value = 'Seoul'; ${BY_SCRIPT}`,
    });
    const { properties, required } = await schema();
    assert.deepEqual(
      [properties.email.default, properties.city.default, required],
      ['old@example.com', 'Seoul', []],
    );
    assert.equal((await agent.call('t', { email: 'new@example.com' })).sent, undefined);
    assert.deepEqual((await agent.call('t', { city: 'Busan' })).sent, { email: 'new@example.com' });
    assert.deepEqual(sent()[1], { email: 'new@example.com', city: 'Busan' });
  });

  test('a declined call touches neither a typed name nor a half-typed date', async (t) => {
    const { page, agent } = await openForm(
      t,
      asking({
        controls: '<input name="who"><input name="seat"><input type="date" name="day" form="other">',
        setUp: BY_SCRIPT,
      }),
    );
    await Promise.all([agent.call('t', { who: 'Kim', seat: '1A' }), agent.accept()]);
    await page.fill('[name=who]', 'Lee');
    await page.locator('[name=day]').pressSequentially('03');
    await Promise.all([agent.call('t', { who: 'Park', seat: '2B' }), agent.decline()]);
    assert.deepEqual(
      await page.$$eval('input', (fields) => fields.map(({ value, validity }) => value || validity.badInput)),
      ['Lee', '1A', true],
    );
  });

  const LATE_SUBMIT = `form.a.oninput = () => setTimeout(() => { form.requestSubmit(); form.submit(); window.tried = true }, 3000);`;

  test('a submit that filling sets off 3 s later does not send the form again', async (t) => {
    const { page, agent, sent } = await openForm(t, {
      controls: '<input name="a">',
      setUp: LATE_SUBMIT + BY_SCRIPT,
    });
    await agent.call('t', { a: 'x' });
    await page.waitForFunction('window.tried');
    await page.evaluate(() => fetch('/favicon.ico'));
    assert.deepEqual(sent(), [{ a: 'x' }]);
  });

  test("while a form waits, only the person's press on that form is their submit", async (t) => {
    const setUp = `${LATE_SUBMIT} document.body.insertAdjacentHTML('beforeend', '<button id="other">Other</button>'); other.onclick = () => form.requestSubmit()`;
    const { page, agent, sent } = await openForm(t, { controls: '<input name="a">', setUp, attributes: '' });
    const reply = agent.call('t', { a: 'x' });
    await page.waitForSelector('[data-webmcp-filled]');
    await page.click('#other');
    await page.click('[name=a]');
    await page.waitForFunction('window.tried');
    assert.deepEqual(sent(), []);
    await page.click('#go');
    assert.deepEqual([codeOf(await reply), sent()], ['ok', [{ a: 'x' }]]);
  });

  test('an empty captcha token is needs_person, and one that the submit listener fetches goes', async (t) => {
    const controls = '<input name="a"><textarea name="g-recaptcha-response" style="display:none"></textarea>';
    const { page, agent, bodies } = await openForm(t, { controls });
    assert.deepEqual([codeOf(await agent.call('t', { a: 'x' })), bodies()], ['needs_person', []]);
    assert.equal(await page.inputValue('[data-webmcp-filled] [name=a]'), 'x');
    await page.evaluate(() => {
      const [form] = document.forms;
      form.onsubmit = (event) => (
        event.preventDefault(),
        setTimeout(() => ((form[1].value = 'proof'), form.submit()), 50)
      );
    });
    await agent.call('t', { a: 'x' });
    assert.deepEqual(bodies(), ['a=x&g-recaptcha-response=proof']);
  });

  test('a required field that the agent cannot fill is needs_person, by name', async (t) => {
    const { page, agent, sent } = await openForm(t, {
      controls: '<input name="a"><input name="seat" readonly required>',
    });
    await page.clock.install();
    const reply = agent.call('t', { a: 'x' });
    await page.waitForSelector('[data-webmcp-filled]');
    await page.clock.fastForward(51_000);
    const { error } = await reply;
    assert.deepEqual([error.code, /"seat"/.test(error.message), sent()], ['needs_person', true, []]);
  });

  const LEAVERS = {
    'a form': '<form method="post" action="/next"><input name="a" value="x"></form>',
    'a link': '<a href="/next">Next</a>',
    "a button's script": `<button onclick="location.href = '/next'">Next</button>`,
  };
  for (const [kind, markup] of Object.entries(LEAVERS)) {
    test(`${kind} that would leave the person's unsaved note asks first, and says why`, async (t) => {
      const controls = `<textarea name="note"></textarea></form></webmcp-tool><webmcp-tool name="leave" description="Go on." autosubmit>${markup}</webmcp-tool><webmcp-tool disabled><form>`;
      const { page, agent, received } = await openForm(t, { controls, routes: { '/next': json({}) } });
      page.setDefaultTimeout(10_000);
      await page.fill('[name=note]', 'My note');
      const declined = agent.call('leave');
      assert.match(await page.locator('[part=reason]').innerText(), /what you typed elsewhere/);
      await agent.decline();
      assert.deepEqual(
        [codeOf(await declined), await page.inputValue('[name=note]'), received],
        ['declined', 'My note', []],
      );
      await Promise.all([agent.call('leave'), agent.accept(), page.waitForURL('**/next')]);
      assert.equal(received.length, 1);
    });
  }

  test('unsaved input does not make a call ask that stays on the page, or that sends that very input', async (t) => {
    const { page, agent, sent } = await openForm(t, {
      controls: '<input name="a"><input name="b"><textarea form="other"></textarea>',
      setUp: BY_SCRIPT,
    });
    await page.fill('textarea', 'Elsewhere');
    await page.fill('[name=b]', 'mine');
    assert.deepEqual([codeOf(await agent.call('t', { a: 'x' })), sent()], ['ok', [{ a: 'x', b: 'mine' }]]);
  });

  test('a dialog that is due anyway carries the warning, and is the only one', async (t) => {
    const { page, agent, sent } = await openForm(
      t,
      asking({ controls: '<input name="a"><textarea form="other"></textarea>' }),
    );
    await page.fill('textarea', 'Elsewhere');
    const reply = agent.call('t', { a: 'x' });
    await page.locator('[part=reason]').waitFor();
    await agent.accept();
    assert.deepEqual([codeOf(await reply), sent().length], ['ok', 1]);
  });
});
