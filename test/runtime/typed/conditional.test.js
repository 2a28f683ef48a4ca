import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../../support/reused-tab.js';
import { eventually, names, page, project, tool, VITE } from '../../support/vite-project.js';

const doc = (tags = '', name = '') =>
  `/**\n * Do one thing for the visitor.\n * @tool ${name}\n * ${tags}\n */`;

const FUNCTIONS = {
  'index.html': page('/main.ts'),
  'account.ts': `${tool('openingHours')}
${doc('@conditional', 'order_history')}
const history = () => 'history';
export { history as orderHistory };
${doc('@conditional', 'saved_address')}
export default (() => 'address');`,
  'barrel.ts': "export { orderHistory as renamed, default as address, openingHours } from './account';",
  'main.ts': `import { register } from 'menupan';
import * as tools from './barrel';
const first = new AbortController();
Object.assign(window, { register, tools, first, early: register(tools.renamed, { signal: first.signal }) });`,
};

const METHODS = {
  'methods.html': page('/methods.ts'),
  'cart.ts': `export class Cart {
  #count = 0;
  private sessionToken = 'secret';
  label = 'cart';
  ${doc()}
  addItem(qty = 1) { return (this.#count += qty); }
  ${doc()}
  readCart = () => this;
  ${doc()}
  static cartLimit() { return this.limit; }
  static limit = 9;
}`,
  'shared.ts':
    "import { Cart } from './cart';\nclass BigCart extends Cart {}\nexport const cart = new BigCart();",
  'editor.ts': `class Editor {
  constructor(private text: string) {}
  ${doc()}
  readText(unit: 'words' | 'lines' | 'pages' = 'pages') { return this.text + ' in ' + unit; }
}
export const openEditor = (text: string) => new Editor(text);
export default {
  city: 'Seoul',
  ${doc()}
  homeCity() { return this.city; },
  ${doc('@conditional')}
  flyTo(city: string, stops?: string[]) { return [this.city, ...(stops ?? []), city]; },
};`,
  'unbound.ts': `interface Store { bump(by: number): number }
const store: Store = new (class { total = 10; bump(by: number) { return (this.total += by); } })();
${doc()}
export const bumpTotal = store.bump;
const clock = { zone: 'KST', readZone() { return this.zone; } };
${doc()}
export const { readZone } = clock;`,
  'methods.ts': `import { register } from 'menupan';
import trips, { openEditor } from './editor';
import { cart } from './shared';
cart.addItem(5);
Object.assign(window, { register, trips, openEditor });`,
};

const ALWAYS = [
  'add_item',
  'bump_total',
  'cart_limit',
  'home_city',
  'opening_hours',
  'read_cart',
  'read_zone',
];

const assertOffers = (agent, expected) =>
  eventually(async () => assert.deepEqual(names(await agent.tools()), expected.toSorted()));

async function exerciseFunctions(t, url) {
  const { page, agent, errors } = await visit(t, 'native', url);
  const offered = (...expected) => assertOffers(agent, [...ALWAYS, ...expected]);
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

async function exerciseMethods(t, host, url) {
  const { page: tab, agent, errors } = await visit(t, host, url);
  const offered = (...more) => assertOffers(agent, [...ALWAYS, ...more]);
  const result = async (name, input = {}) => (await agent.call(name, input)).result;
  const schemaOf = async (wanted) => (await agent.tools()).find(({ name }) => name === wanted).inputSchema;
  await offered();
  assert.equal(await result('add_item'), 6);
  assert.deepEqual(await result('read_cart'), { label: 'cart' });
  assert.deepEqual(
    [
      await result('cart_limit'),
      await result('home_city'),
      await result('bump_total', { by: 1 }),
      await result('read_zone'),
    ],
    [9, 'Seoul', 11, 'KST'],
  );

  assert.equal(
    await tab.evaluate(
      "window.first = new AbortController(); register(openEditor('one'), { signal: first.signal })",
    ),
    true,
  );
  await offered('read_text');
  assert.equal(await result('read_text'), 'one in pages');
  await tab.evaluate(
    "first.abort(); window.second = new AbortController(); register(openEditor('two'), { signal: second.signal, choices: { unit: ['words'] } })",
  );
  await eventually(async () => assert.deepEqual((await schemaOf('read_text')).required, ['unit']));
  assert.equal(await result('read_text', { unit: 'words' }), 'two in words');
  await tab.evaluate('second.abort()');
  await offered();

  await tab.evaluate("register(trips.flyTo, { choices: { city: ['Busan', 'Jeju'], stops: ['Daegu'] } })");
  await offered('fly_to');
  assert.deepEqual((await schemaOf('fly_to')).properties.city.enum, ['Busan', 'Jeju']);
  assert.deepEqual(await result('fly_to', { city: 'jeju', stops: ['Daegu'] }), ['Seoul', 'Daegu', 'Jeju']);
  assert.deepEqual(
    (await agent.call('fly_to', { city: 'Paris', stops: ['Rome'] })).error.issues.map(({ path }) => path),
    ['city', 'stops.0'],
  );
  assert.equal(
    await tab.evaluate(
      'window.none = new AbortController(); register(trips, { signal: none.signal, choices: { city: [] } })',
    ),
    false,
  );
  await offered();
  await tab.evaluate('none.abort()');
  await offered('fly_to');
  assert.deepEqual(errors, []);

  assert.equal(await tab.evaluate("register(trips, { choices: { town: ['Busan'] } })"), false);
  assert.equal(await tab.evaluate('register(trips, { choices: { city: [1] } })'), false);
  await eventually(() =>
    assert.match(errors.join(), /"town", which is not a parameter[^]*have 1, which its type does not take/),
  );
  await offered('fly_to');
}

test('register() offers functions and methods, in a build and in dev', async (t) => {
  const site = project(t, { ...FUNCTIONS, ...METHODS }, { installed: true });
  const built = await site.build();
  const builtUrl = `${await built.serve()}/`;
  const devUrl = (await site.dev({ inspector: false })).url;

  await t.test('the manifest says which tools are conditional', () => {
    const conditional = built.manifest().tools.filter((listed) => listed.conditional);
    assert.deepEqual(names(conditional), ['fly_to', 'order_history', 'read_text', 'saved_address']);
  });

  await t.test('a @conditional tool is offered while any register(fn) call wants it', async (t) => {
    for (const url of [builtUrl, devUrl]) await exerciseFunctions(t, url);
  });

  await t.test(
    'methods are called on their object, and choices narrow a parameter while they last',
    async (t) => {
      await exerciseMethods(t, VITE === 'vite' ? 'native' : 'polyfill', `${builtUrl}methods.html`);
      await exerciseMethods(t, 'native', `${devUrl}methods.html`);
    },
  );
});

test('register(fn) may be awaited at the top level of a script that two pages share', async (t) => {
  const built = await project(t, {
    'index.html': page('/main.ts'),
    'other.html': page('/main.ts'),
    'extra.ts': tool('welcomeOffer', { tags: '@pages /' }),
    'main.ts': `import { register } from 'menupan';
document.title = String(await register(seatMap));
${tool('seatMap', { tags: '@conditional' })}`,
  }).build();
  const { page: tab, agent } = await visit(t, 'native', await built.serve());
  await eventually(async () => assert.equal(await tab.title(), 'true'));
  assert.deepEqual(await agent.call('seat_map', {}), { ok: true, result: 'seatMap' });
});

test('<webmcp-tool use> offers a @conditional function', async (t) => {
  const using = (attributes, children = '') =>
    page(undefined, `<webmcp-tool use="seat_map" ${attributes}>${children}</webmcp-tool>`);
  const site = project(t, {
    'index.html': using(''),
    'renamed.html': using('name="cabin_plan" label="Cabin" consequential'),
    'seats.ts': tool('seatMap', { tags: '@conditional' }),
  });
  const built = await site.build();
  const origin = await built.serve();

  await t.test('while the element is in the document', async (t) => {
    for (const url of [origin, (await site.dev()).url]) {
      const { page, agent } = await visit(t, 'native', url);
      await assertOffers(agent, ['seat_map']);
      assert.deepEqual(await agent.call('seat_map', {}), { ok: true, result: 'seatMap' });
      await page.$eval('webmcp-tool', (element) => element.remove());
      await assertOffers(agent, []);
    }
  });

  await t.test('and the manifest lists it as each page offers it', async (t) => {
    const { tools } = built.manifest();
    assert.deepEqual(names(tools), ['cabin_plan', 'seat_map']);
    assert.equal(tools[1].conditional, true);
    const { agent } = await visit(t, 'minimal', `${origin}/renamed.html`);
    await assertOffers(agent, ['cabin_plan']);
    const facts = ([{ name, title, description, inputSchema, annotations }]) => ({
      name,
      title,
      description,
      inputSchema,
      asks: annotations.consequentialHint,
    });
    assert.deepEqual(facts(tools), facts(await agent.tools()));
  });

  await t.test('but refuses a schema of its own, from a script or in the markup', async (t) => {
    const { page: tab, agent, errors } = await visit(t, 'native', origin);
    await assertOffers(agent, ['seat_map']);
    await tab.$eval(
      'webmcp-tool',
      (element) => void (element.inputSchema = { type: 'object', properties: {} }),
    );
    await eventually(() => assert.match(errors.join(), /it has use and a schema of its own/));
    site.write({ 'index.html': using('', '<webmcp-param name="row"></webmcp-param>') });
    await assert.rejects(site.build(), /it has use and a schema of its own/);
  });
});
