// Enhanced selects, comboboxes and custom elements, each with its real library.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { codeOf, json, slowly } from '../../support/markup-site.js';
import { bundled, openWidget } from '../../support/widgets.js';

const sizes = (more = '') =>
  `<label for="size">Size</label><select id="size" name="size" ${more}><option value="s" selected>Small<option value="m">Medium<option value="l">Large</select>`;
const TOM = ['tom-select/dist/js/tom-select.complete.js', 'tom-select/dist/css/tom-select.css'];
const SELECT2 = ['jquery/dist/jquery.js', 'select2/dist/js/select2.js', 'select2/dist/css/select2.css'];
const SELECTS = {
  'Tom Select': { files: TOM, setUp: `new TomSelect('#size')`, shown: '.ts-control' },
  Choices: {
    files: ['choices.js/public/assets/scripts/choices.js', 'choices.js/public/assets/styles/choices.css'],
    setUp: `new Choices('#size')`,
    shown: '.choices__inner .choices__list',
  },
  Select2: { files: SELECT2, setUp: `$('#size').select2({ width: 200 })`, shown: '.select2-selection' },
};

describe('choices', SIDE_BY_SIDE, () => {
  for (const [name, library] of Object.entries(SELECTS)) {
    test(`${name}: the schema has the labels, and the person sees the choice that they submit`, async (t) => {
      const { page, agent, sent, schema } = await openWidget(t, {
        ...library,
        controls: sizes(),
        attributes: '',
      });
      const { size, ...others } = (await schema()).properties;
      assert.deepEqual([size.enum.toSorted(), others], [['l', 'm', 's'], {}]);
      assert.match(size.description, /^Size.*"l" = Large/);
      const reply = agent.call('t', { size: 'l' });
      await page.waitForSelector('[data-webmcp-filled]');
      assert.match(await page.locator(library.shown).innerText(), /^Large/);
      await page.click('#go');
      assert.deepEqual([codeOf(await reply), sent()], ['ok', [{ size: 'l' }]]);
    });

    test(`${name}: several choices replace the old ones`, async (t) => {
      const { page, agent, bodies } = await openWidget(t, { ...library, controls: sizes('multiple') });
      const reply = await agent.call('t', { size: ['l', 'Medium'] });
      assert.deepEqual(bodies()[0]?.split('&').sort(), ['size=l', 'size=m'], JSON.stringify(reply));
      assert.doesNotMatch(await page.locator(library.shown).innerText(), /Small/);
    });
  }

  const TOWNS = [
    { id: 1, text: 'Springfield, IL' },
    { id: 2, text: 'Springfield, MA' },
    { id: 3, text: 'Seoul' },
    { id: 5, text: 'Seoul Land' },
    { id: 4, text: 'Jeju City' },
  ];
  const towns = slowly(120, (request, response, fields) =>
    json({
      results: TOWNS.filter(({ text }) => text.toLowerCase().includes((fields.get('q') ?? '').toLowerCase())),
    })(request, response),
  );
  const suggest = (
    option,
  ) => `let timer; box.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => {
    const { results } = await (await fetch('/towns?q=' + encodeURIComponent(box.value))).json();
    list.hidden = false;
    list.replaceChildren(...results.map(({ id, text }) => Object.assign(document.createElement('li'), { ${option} textContent: text,
      onmousedown() { box.value = text; form.town_id.value = id; list.hidden = true } })));
  }, 250) }`;
  const FETCHING = {
    'Select2 with ajax': {
      files: SELECT2,
      controls: '<select id="town" name="town_id"></select>',
      setUp: `$('#town').select2({ width: 200, ajax: { url: '/towns', dataType: 'json', delay: 250 } })`,
      name: 'town_id',
    },
    'Tom Select with load': {
      files: TOM,
      controls: '<select id="town" name="town_id"></select>',
      setUp: `new TomSelect('#town', { valueField: 'id', load: (q, done) => fetch('/towns?q=' + encodeURIComponent(q)).then((r) => r.json()).then((r) => done(r.results)) })`,
      name: 'town_id',
    },
    'an ARIA combobox': {
      controls:
        '<input id="box" name="town" role="combobox" aria-controls="list"><ul id="list" role="listbox" hidden></ul><input type="hidden" name="town_id">',
      setUp: suggest(`role: 'option',`),
      name: 'town',
    },
    'an autocomplete with no ARIA': {
      controls:
        '<input id="box" name="town" autocomplete="off"><ul id="list" hidden></ul><input type="hidden" name="town_id">',
      setUp: suggest(''),
      name: 'town',
    },
  };

  for (const [kind, { name, ...widget }] of Object.entries(FETCHING)) {
    test(`${kind} takes a label and sends its id, and lists several matches`, async (t) => {
      const { agent, sent, schema } = await openWidget(t, { ...widget, routes: { '/towns': towns } });
      assert.deepEqual(Object.keys((await schema()).properties), [name]);
      const { error } = await agent.call('t', { [name]: 'Springfield' });
      assert.match(error.issues[0].message, /Several.*Springfield, IL.*Springfield, MA/);
      for (const label of ['Atlantis', 'Land'])
        assert.equal(codeOf(await agent.call('t', { [name]: label })), 'invalid_input');
      for (const label of ['seoul', 'Springfield, MA'])
        assert.equal(codeOf(await agent.call('t', { [name]: label })), 'ok');
      assert.deepEqual(
        sent().map(({ town_id }) => town_id),
        ['3', '2'],
      );
    });
  }

  test('an option that is found by its label needs one question, and one found by a part of it a second', async (t) => {
    const { page, agent, sent } = await openWidget(t, {
      ...FETCHING['Select2 with ajax'],
      routes: { '/towns': towns },
      attributes: 'consequential',
    });
    await Promise.all([agent.call('t', { town_id: 'Seoul' }), agent.accept()]);
    const reply = agent.call('t', { town_id: 'Jeju' });
    await agent.accept();
    await page.locator('[part=values]', { hasText: 'Jeju City' }).waitFor();
    await agent.accept();
    assert.deepEqual([codeOf(await reply), sent()], ['ok', [{ town_id: '3' }, { town_id: '4' }]]);
  });

  const option = (label, value) => `<li role="option" ${value} onclick="choose(this)">${label}</li>`;
  const CHOOSE = `window.choose = (item) => { form.fruit.value = item.dataset.value ?? item.textContent.length;
  for (const other of list.children) other.ariaSelected = other === item; if (window.opener_) list.hidden = true }`;
  const LISTBOXES = {
    'an ARIA listbox': [
      `<ul id="list" role="listbox" aria-label="Fruit">${option('Apple', 'data-value="a"')}${option('Cherry', 'data-value="c"')}</ul>`,
      'c',
      'c',
    ],
    'a listbox behind a button, whose options hide their values': [
      `<button id="opener_" type="button" aria-label="Fruit" aria-haspopup="listbox" aria-controls="list" onclick="list.hidden = false">Choose</button>
    <ul id="list" role="listbox" hidden>${option('Apple', '')}${option('Cherry', '')}</ul>`,
      'Cherry',
      '6',
    ],
  };
  for (const [kind, [markup, given, value]] of Object.entries(LISTBOXES)) {
    test(`${kind} with a hidden input is a choice`, async (t) => {
      const { agent, sent, schema } = await openWidget(t, {
        controls: `<input type="hidden" name="page" value="2">${markup}<input type="hidden" name="fruit">`,
        setUp: CHOOSE,
      });
      const { fruit } = (await schema()).properties;
      assert.deepEqual([fruit.enum.length, fruit.description.startsWith('Fruit')], [2, true]);
      assert.deepEqual(
        [codeOf(await agent.call('t', { fruit: given })), sent()],
        ['ok', [{ page: '2', fruit: value }]],
      );
    });
  }

  const LIBRARIES = {
    Shoelace: ['sl', 'help-text', (name) => `@shoelace-style/shoelace/dist/components/${name}/${name}.js`],
    'Web Awesome': ['wa', 'hint', (name) => `@awesome.me/webawesome/dist/components/${name}/${name}.js`],
  };
  for (const [library, [tag, , pathOf]] of Object.entries(LIBRARIES)) {
    test(`${library}: its fields have labels and options, and are sent`, async (t) => {
      const parts = ['input', 'textarea', 'select', 'option', 'checkbox', 'radio-group', 'radio'];
      const { agent, sent, schema, page } = await openWidget(t, {
        bundle: await bundled(parts.map((name) => `import '${pathOf(name)}';`).join('')),
        controls: `<${tag}-input name="who" label="Your name" required></${tag}-input><${tag}-textarea name="note" label="Note"></${tag}-textarea>
        <${tag}-select name="size" label="Size"><${tag}-option value="s">Small</${tag}-option><${tag}-option value="l">Large</${tag}-option></${tag}-select>
        <${tag}-radio-group name="ship" label="Shipping"><${tag}-radio value="air">Air</${tag}-radio><${tag}-radio value="sea">By sea</${tag}-radio></${tag}-radio-group>
        <${tag}-checkbox name="gift">Wrap it</${tag}-checkbox>`,
        setUp: 'await Promise.all([...form.children].map((field) => field.updateComplete))',
      });
      const { properties, required } = await schema();
      assert.deepEqual(
        Object.values(properties).map(({ description }) => description),
        [
          'Your name',
          'Note',
          'Size. Options: "s" = Small; "l" = Large',
          'Shipping. Options: "sea" = By sea',
          'Wrap it',
        ],
      );
      assert.deepEqual(
        [required, properties.size.enum, properties.gift.type],
        [['who'], ['s', 'l'], 'boolean'],
      );
      const reply = await agent.call('t', { who: 'Kim', note: 'a\nb', size: 'l', ship: 'sea', gift: true });
      assert.deepEqual(
        sent(),
        [{ who: 'Kim', note: 'a\r\nb', size: 'l', ship: 'sea', gift: 'on' }],
        JSON.stringify(reply),
      );
      assert.equal(await page.locator(`${tag}-select input`).first().inputValue(), 'Large');
    });
  }

  test('the code for widgets loads only on a page that has one', async (t) => {
    const scriptsOf = async (widget) => {
      const { page, agent } = await openWidget(t, widget);
      await agent.call('t', { size: 'l' });
      return page.evaluate(
        () =>
          performance.getEntriesByType('resource').filter(({ name }) => name.includes('/menupan/')).length,
      );
    };
    assert.equal(
      await scriptsOf({ ...SELECTS.Choices, controls: sizes() }),
      (await scriptsOf({ controls: sizes() })) + 1,
    );
  });

  test('a list with no ARIA role that stands in for a select shows the choice', async (t) => {
    const list = `<div id="box" onclick="items.hidden = !items.hidden"><b id="current">Small</b><ul id="items" hidden><li>Small<li>Large</ul></div>`;
    const setUp = `items.onclick = ({ target }) => { current.textContent = target.textContent; form.size.value = target.textContent[0].toLowerCase() }`;
    const { page, agent, sent } = await openWidget(t, {
      controls: sizes('style="display:none"') + list,
      setUp,
    });
    await agent.call('t', { size: 'l' });
    assert.deepEqual([await page.innerText('#box'), sent()], ['Large', [{ size: 'l' }]]);
  });
});
