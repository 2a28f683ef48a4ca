import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, formTool, openMarkup } from '../../support/markup-site.js';

const confirmed = (controls) => formTool(`${controls}<webmcp-confirm></webmcp-confirm>`);
const waiting = (page) => page.locator('form[data-webmcp-filled]').waitFor();

describe('filling in a form', SIDE_BY_SIDE, () => {
  test('fields named as Rails, PHP, Django and ASP.NET name them are sent under those names', async (t) => {
    const { agent, received } = await openMarkup(
      t,
      formTool(`
    <input name="user[email]"><input type="hidden" name="user[news]" value="0"><input type="checkbox" name="user[news]" value="1">
    <input name="tags[]"><input name="tags[]"><input name="form-0-title"><input name="ctl00$Main$txt"><input name="이름">
    <input name="action"><input name="children"><input name="submit"><input name="getAttribute"><input name="elements"><input name="__proto__">`),
    );
    const input = {
      user_email: 'a',
      user_news: true,
      tags: ['b', 'c'],
      'form-0-title': 'd',
      ctl00_Main_txt: 'e',
      field_1: '가',
      action: 'f',
      children: 'g',
      submit: 'h',
    };
    assert.deepEqual(await agent.call('t', input), { ok: true, result: { text: 'Sent' } });
    assert.equal(
      decodeURIComponent(received[0].body),
      'user[email]=a&user[news]=0&user[news]=1&tags[]=b&tags[]=c&form-0-title=d&ctl00$Main$txt=e&이름=가&action=f&children=g&submit=h&getAttribute=&elements=&__proto__=',
    );
  });

  test('a value that the browser would alter is refused, and the form is restored', async (t) => {
    const { page, agent, received } = await openMarkup(
      t,
      formTool(`<input name="a"><input name="b" type="range" min="1" step="2">
    <input name="c" maxlength="2"><input name="d" type="date" min="2027-01-01"><input name="e" type="color"><input name="n" type="number" step="any">`),
    );
    await page.fill('[name=a]', 'mine');
    for (const bad of [
      { a: 'x\ny' },
      { b: 4 },
      { b: 500 },
      { c: '😀😀' },
      { d: '2026-01-01' },
      { d: '2027-02-30' },
      { e: 'red' },
    ]) {
      const { error } = await agent.call('t', { a: 'theirs', ...bad });
      assert.deepEqual([error?.code, error?.issues[0].path], ['invalid_input', Object.keys(bad)[0]]);
      assert.equal(await page.inputValue('[name=a]'), 'mine');
    }
    await agent.call('t', { n: 12345.67 });
    assert.deepEqual(
      received.map(({ fields }) => [fields.a, fields.n]),
      [['mine', '12345.67']],
    );
  });

  test('every kind of field keeps what an earlier call put there, and `sent` lists it', async (t) => {
    const { agent, received } = await openMarkup(
      t,
      formTool(`<input name="a"><input type="checkbox" name="b"><input type="radio" name="c" value="x">
    <select name="d"><option>1<option>2</select><select name="e" multiple><option>1<option>2</select>`),
      { routes: { '/send': answer('', 204) } },
    );
    await agent.call('t', { a: 'x', b: true, c: 'x', d: '2', e: ['2', '1'] });
    assert.deepEqual((await agent.call('t', {})).sent, { a: 'x', b: true, c: 'x', d: '2', e: ['1', '2'] });
    await agent.call('t', { a: '', b: false, d: '1', e: [] });
    assert.deepEqual(
      received.map(({ body }) => body),
      ['a=x&b=on&c=x&d=2&e=1&e=2', 'a=x&b=on&c=x&d=2&e=1&e=2', 'a=&c=x&d=1'],
    );
  });

  test('a value that the server saved is not written back by the next call', async (t) => {
    const profile = (name, city) =>
      formTool(`<input name="name" value="${name}"><input name="city" value="${city}">`).replace(
        'id="out">',
        `id="out">${name} in ${city}`,
      );
    const routes = {
      '/send': (request, response, fields) =>
        answer(profile(fields.get('name'), fields.get('city')))(request, response),
    };
    const { agent, received } = await openMarkup(t, profile('Old', 'Seoul'), { routes });
    await agent.call('t', { name: 'New' });
    await agent.call('t', { city: 'Busan' });
    assert.equal(received[1].body, 'name=New&city=Busan');
  });

  test('filling sends input and change, and a page that submits on change sends nothing unasked', async (t) => {
    const { page, agent, received } = await openMarkup(
      t,
      confirmed(`<input name="a" oninput="heard.push('input')" onchange="heard.push('change'); sessionStorage.heard = heard; form.submit()">
    <input type="checkbox" name="b" onchange="form.requestSubmit()"><script>heard = []</script>`),
    );
    await Promise.all([agent.call('t', { a: 'y', b: true }), agent.accept()]);
    assert.equal(await page.evaluate('sessionStorage.heard'), 'input,change');
    assert.deepEqual(
      received.map(({ body }) => body),
      ['a=y&b=on'],
    );
  });

  test('a change to the form while the dialog is open voids the approval', async (t) => {
    const { page, agent, received } = await openMarkup(t, confirmed('<input name="to">'));
    const pending = agent.call('t', { to: 'mum' });
    await page.getByRole('alertdialog').waitFor();
    await page.evaluate(() => (document.forms[0].to.value = 'thief'));
    await agent.accept();
    assert.equal((await pending).error.code, 'cancelled');
    assert.deepEqual(received, []);
  });

  for (const host of HOSTS) {
    test(`without autosubmit the person edits and submits, and the agent gets the outcome, ${host}`, async (t) => {
      const { page, agent, received } = await openMarkup(
        t,
        formTool('<input name="a"><button>Go</button>', 'result-from="#out" agent-field="by"'),
        { host },
      );
      const pending = agent.call('t', { a: 'x' });
      await page.locator('webmcp-tool:state(waiting) form[data-webmcp-filled]').waitFor();
      await page.fill('[name=a]', 'edited');
      await page.click('button');
      assert.deepEqual(await pending, { ok: true, result: { text: 'Sent' } });
      assert.deepEqual(
        received.map(({ body }) => body),
        ['a=edited&by=true'],
      );
      assert.equal(await page.innerText('#out'), 'Sent');
    });

    test(`a required password makes the person finish, and stays out of navigatingTo, ${host}`, async (t) => {
      const controls =
        '<input name="user"><input type="password" name="pw" required><input type="hidden" name="h" value="1"><button>Go</button>';
      const { page, agent, received } = await openMarkup(
        t,
        formTool(controls, 'autosubmit agent-field="by"', 'method="get"'),
        { host },
      );
      const pending = agent.call('t', { user: 'kim' });
      await waiting(page);
      await page.fill('[name=pw]', 'hunter2');
      await page.keyboard.press('Enter');
      assert.deepEqual(await pending, { ok: true, navigatingTo: '/send?user=kim' });
      await page.waitForURL('**/send?*');
      assert.deepEqual(received[0].fields, { user: 'kim', pw: 'hunter2', h: '1', by: 'true' });
    });
  }

  test('a person who never submits leaves the form filled, and theirs to submit', async (t) => {
    const { page, agent, received } = await openMarkup(
      t,
      formTool('<input name="a"><button>Go</button>', ''),
    );
    await page.clock.install();
    const pending = agent.call('t', { a: 'x' });
    await waiting(page);
    await page.clock.fastForward(51_000);
    assert.equal((await pending).error.code, 'needs_person');
    await page.click('button');
    await page.waitForURL('**/send');
    assert.equal(received[0].body, 'a=x');
  });

  test('the agent chooses among the enabled buttons, with their own action and validation', async (t) => {
    const { agent, received } = await openMarkup(
      t,
      formTool(`<input name="a" required><button name="op" value="delete" disabled>Delete</button>
    <button name="op" value="save">Save</button><button name="op" value="draft" formaction="/draft" formnovalidate>Draft</button>`),
      { routes: { '/draft': answer('<p id="out">Draft</p>') } },
    );
    for (const bad of [{ a: 'x' }, { a: 'x', op: 'delete' }, { op: 'save' }])
      assert.equal((await agent.call('t', bad)).error.code, 'invalid_input');
    assert.equal((await agent.call('t', { op: 'draft' })).result.text, 'Draft');
    assert.deepEqual(
      received.map(({ url, body }) => [url, body]),
      [['/draft', 'a=&op=draft']],
    );
  });

  test('custom, outside and widget-hidden controls are filled, and honeypots are not offered', async (t) => {
    const { page, agent, received } = await openMarkup(
      t,
      `<style>.off { display: none } .far { position: absolute; left: -5000px }</style>
    ${formTool(
      `<x-rating name="stars"></x-rating><select name="city" class="off"><option>A<option>B</select>
      <input name="trap1" class="off"><div class="far"><label>No <input name="trap2"></label></div>
      <details><input name="more"></details><div class="off"><input name="step1"><input name="step2"></div>
      <div role="tabpanel" hidden><input name="tab"></div><div data-webmcp-ignore><input name="ignored"></div>`,
      undefined,
      'id="f"',
    )}<input form="f" name="outside">`,
    );
    await page.evaluate(() =>
      customElements.define(
        'x-rating',
        class extends HTMLElement {
          static formAssociated = true;
          #internals = this.attachInternals();
          #value = '';
          get value() {
            return this.#value;
          }
          set value(value) {
            this.#internals.setFormValue((this.#value = value));
          }
        },
      ),
    );
    const [{ inputSchema }] = await agent.tools();
    await agent.call('t', { stars: '4', city: 'B', outside: 'o' });
    assert.deepEqual(Object.keys(inputSchema.properties), [
      'stars',
      'city',
      'more',
      'step1',
      'step2',
      'tab',
      'outside',
    ]);
    assert.deepEqual(
      [received[0].fields.stars, received[0].fields.city, received[0].fields.outside],
      ['4', 'B', 'o'],
    );
  });

  test('a select whose options depend on another field takes its new options', async (t) => {
    const controls = `<select name="country" onchange="form.city.innerHTML = value === 'KR' ? '<option>Seoul<option>Busan' : '<option>Paris'"><option>FR<option>KR</select>
      <select name="city" required><option>Paris</select>`;
    const { agent, received } = await openMarkup(t, formTool(controls));
    assert.match(
      (await agent.call('t', { country: 'KR', city: 'Paris' })).error.issues[0].message,
      /"Seoul","Busan"/,
    );
    await agent.call('t', { country: 'KR', city: 'Busan' });
    assert.deepEqual(
      received.map(({ body }) => body),
      ['country=KR&city=Busan'],
    );
  });

  test('repeated forms allow what any of them does, and each checks its own', async (t) => {
    const card = (sku, size, extra = '') =>
      `<form method="post" action="/send" aria-label="Shirt ${sku}"><select name="size"><option>${size}</select><button name="sku" value="${sku}" ${extra}>Add</button></form>`;
    const { agent, received } = await openMarkup(
      t,
      `<webmcp-tool name="t" description="Add." key="sku" target="main form" autosubmit result-from="#out"></webmcp-tool>
    <main>${card('a', 'S')}${card('b', 'L')}${card('c', 'M', 'disabled')}</main><p id="out"></p>`,
    );
    assert.equal((await agent.call('t', { sku: 'a', size: 'L' })).error.issues[0].path, 'size');
    const { sku, size } = (await agent.tools())[0].inputSchema.properties;
    assert.deepEqual(
      [sku.enum, size.enum],
      [
        ['a', 'b'],
        ['S', 'L'],
      ],
    );
    await agent.call('t', { sku: 'b', size: 'L' });
    assert.deepEqual(
      received.map(({ body }) => body),
      ['size=L&sku=b'],
    );
  });

  test('a custom control that checks nothing itself is held to its schema', async (t) => {
    const script = `<script>customElements.define('x-field', class extends HTMLElement {
    static formAssociated = true; #internals = this.attachInternals(); #value = '';
    get value() { return this.#value }
    set value(value) { this.#internals.setFormValue((this.#value = value)) } })</script>`;
    const controls = `<x-field name="qty" type="number" max="9"></x-field><x-field name="zip" pattern="\\d{5}"></x-field><button>Go</button>`;
    const { agent, received } = await openMarkup(t, script + formTool(controls));
    assert.deepEqual(
      (await agent.call('t', { qty: 10, zip: 'x' })).error.issues.map(({ path }) => path),
      ['qty', 'zip'],
    );
    await agent.call('t', { qty: 9, zip: '12345' });
    assert.deepEqual(
      received.map(({ body }) => body),
      ['qty=9&zip=12345'],
    );
  });
});
