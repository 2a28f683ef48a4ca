import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../../support/hosts.js';
import { eventually, names, page, project, VITES } from '../../support/vite-project.js';

const doc = (tags = '') => `/**\n * Do one thing for the visitor.\n * @tool\n * ${tags}\n */`;

const FILES = {
  'index.html': page('/main.ts'),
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
  'main.ts': `import { register } from 'menupan';
import trips, { openEditor } from './editor';
import { cart } from './shared';
cart.addItem(5);
Object.assign(window, { register, trips, openEditor });`,
};

const ALWAYS = ['add_item', 'bump_total', 'cart_limit', 'home_city', 'read_cart', 'read_zone'];

async function exercise(t, host, url) {
  const { page: tab, agent, errors } = await open(t, host, url);
  const offered = (...more) =>
    eventually(async () => assert.deepEqual(names(await agent.tools()), [...ALWAYS, ...more].sort()));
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

for (const vite of VITES) {
  test(`${vite}: methods are called on their object, and choices narrow a parameter while they last`, async (t) => {
    const site = project(t, FILES, { vite });
    const built = await site.build();
    assert.deepEqual(names(built.manifest().tools.filter(({ conditional }) => conditional)), [
      'fly_to',
      'read_text',
    ]);
    await exercise(t, vite === 'vite' ? 'native' : 'polyfill', await built.serve());
    await exercise(t, 'native', (await site.dev({ inspector: false })).url);
  });
}
