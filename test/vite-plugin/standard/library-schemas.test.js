import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../../support/hosts.js';
import { visit } from '../../support/reused-tab.js';
import { eventually, page, project } from '../../support/vite-project.js';

const packages = ['zod', 'valibot', 'arktype'];
const OPTIONS = { inspector: false, checks: { 'undescribed-parameter': false, 'similar-tools': false } };
const doc = (name, tags = '') =>
  `/**\n * Try one way of typing the input, and report it.\n * @tool ${name}\n * ${tags}\n */`;

const FILES = {
  'index.html': page(),
  // It reads the page as it loads, which the build cannot do.
  'zod.ts': `import { z } from 'zod';
const soldOut = new Set([document.title || 'none', 'PAN']);
const MOST = 9;
const Order = z.object({
  sku: z.string().trim().toUpperCase().length(3).refine(async (sku) => !soldOut.has(sku), 'Sold out.'),
  qty: z.number().int().min(1, 'At least one.').max(MOST).describe('How many.'),
  note: z.string().default('none').transform((note) => note + '!'),
});
${doc('with_zod')}
export const withZod = (order: z.infer<typeof Order>) => order;
${doc('asking', '@confirm Order with the note {note}?')}
export const asking = (order: z.infer<typeof Order>) => order.note;
${doc('input_side')}
export const inputSide = (order: z.input<typeof Order>) => order;`,
  'schemas.ts': `import * as v from 'valibot';
import { type } from 'arktype';
const Order = v.object({
  sku: v.pipe(v.string(), v.trim(), v.toUpperCase(), v.length(3), v.check((sku) => sku !== 'PAN', 'Sold out.')),
  qty: v.pipe(v.number(), v.integer(), v.minValue(1, 'At least one.'), v.maxValue(9), v.description('How many.')),
  note: v.pipe(v.optional(v.string(), 'none'), v.transform((note) => note + '!')),
});
export type Order = v.InferOutput<typeof Order>;
export const ark = {
  Order: type({
    sku: type('string.trim').pipe((sku) => sku.toUpperCase()).narrow((sku, ctx) => sku !== 'PAN' || ctx.reject({ message: 'Sold out.' })),
    qty: type('1 <= number.integer <= 9').configure({ description: 'How many.' }),
    note: type('string').pipe((note) => note + '!').default('none'),
  }),
};`,
  'others.ts': `import type { ark, Order } from './schemas';
${doc('with_valibot')}
export const withValibot = (order: Order) => order;
${doc('with_arktype')}
export const withArktype = (order: typeof ark.Order.infer) => order;`,
  'parts.ts': `import { z } from 'zod';
import * as mini from 'zod/mini';
class Money { constructor(readonly cents: number) {} text() { return this.cents + 'c'; } }
const Price = z.number().positive().transform((dollars) => new Money(dollars * 100));
const Size = z.number().max(50).default(20);
const Code = mini.string().check(mini.minLength(2));
const Tree = z.object({ name: z.string().min(1), get children() { return z.array(Tree).default([]); } });
const Event = z.object({
  at: z.date(),
  id: z.string().default(() => crypto.randomUUID()),
  /** The seats. @maximum 5 */
  seats: z.number().min(1).optional(),
});
interface Happening extends z.infer<typeof Event> {}
${doc('parts', '@param prices What each costs.')}
export function parts(prices: (z.infer<typeof Price> | null)[], size: z.infer<typeof Size>, limit?: z.infer<typeof Size>, code?: mini.infer<typeof Code>) {
  return { prices: prices.map((price) => price && price.text()), size, limit };
}
${doc('recursive')}
export const recursive = (tree: z.infer<typeof Tree>) => tree;
const guarded = <Input, Output>(run: (input: Input) => Output) => (input: Input) => run(input);
${doc('dated')}
export const dated = guarded((event: Happening) => [event.at.getUTCFullYear(), event.id.length]);`,
};

const issuesOf = ({ error }) => Object.fromEntries(error.issues.map(({ path, message }) => [path, message]));

async function exercise(t, url) {
  const { agent, page: tab, errors } = await visit(t, 'native', url);
  await eventually(async () => assert.equal((await agent.tools()).length, 8));
  const loaded = () => tab.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const beforeCalls = await loaded();
  const result = async (name, input) => {
    const reply = await agent.call(name, input);
    assert.equal(reply.ok, true, JSON.stringify(reply));
    return reply.result;
  };

  for (const name of ['with_zod', 'with_valibot', 'with_arktype']) {
    assert.deepEqual(await result(name, { sku: ' mug ', qty: '2' }), { sku: 'MUG', qty: 2, note: 'none!' });
    const issues = issuesOf(await agent.call(name, { sku: 'pan', qty: -2.5 }));
    assert.ok(issues.qty, name);
    assert.deepEqual(issuesOf(await agent.call(name, { sku: 'pan', qty: 1 })), { sku: 'Sold out.' });
    assert.match(issuesOf(await agent.call(name, { sku: 'mug', qty: 1, nite: '' })).nite, /Unknown key/);
  }
  assert.deepEqual(issuesOf(await agent.call('with_zod', { sku: 'mug', qty: 0 })), { qty: 'At least one.' });
  assert.deepEqual(await result('input_side', { sku: 'mug', qty: 1, note: 'a' }), {
    sku: 'mug',
    qty: 1,
    note: 'a',
  });
  assert.equal((await agent.call('asking', { sku: 'pan', qty: 1 })).error.code, 'invalid_input');
  const asking = result('asking', { sku: 'mug', qty: 1 });
  await tab.getByText(/Order with the note.*none/).waitFor();
  await agent.accept();
  assert.equal(await asking, 'none!');

  assert.deepEqual(await result('parts', { prices: [2, null] }), { prices: ['200c', null], size: 20 });
  assert.deepEqual(
    Object.keys(issuesOf(await agent.call('parts', { prices: [1, 0], size: 51, code: 'a' }))).sort(),
    ['code', 'prices.1', 'size'],
  );
  assert.deepEqual(await result('recursive', { name: 'a', children: [{ name: 'b' }] }), {
    name: 'a',
    children: [{ name: 'b', children: [] }],
  });
  assert.deepEqual(await result('dated', { at: '2027-03-04T05:06:07Z' }), [2027, 36]);
  assert.ok(issuesOf(await agent.call('dated', { at: '2027-03-04T05:06:07Z', seats: 6 })).seats);
  assert.deepEqual(errors, []);
  return beforeCalls;
}

function assertSchemas({ tools }) {
  const schemaOf = (wanted) => tools.find(({ name }) => name === wanted).inputSchema;
  for (const name of ['with_zod', 'with_valibot', 'with_arktype']) {
    const { properties, required, additionalProperties } = schemaOf(name);
    assert.deepEqual(properties.qty, { type: 'integer', minimum: 1, maximum: 9, description: 'How many.' });
    assert.deepEqual(
      [properties.note, required.toSorted(), additionalProperties],
      [{ type: 'string', default: 'none' }, ['qty', 'sku'], false],
    );
  }
  assert.deepEqual(schemaOf('parts').properties, {
    prices: {
      type: 'array',
      description: 'What each costs.',
      items: { anyOf: [{ type: 'number', exclusiveMinimum: 0 }, { type: 'null' }] },
    },
    size: { type: 'number', maximum: 50, default: 20 },
    limit: { type: 'number', maximum: 50 },
    code: { type: 'string', minLength: 2 },
  });
  assert.deepEqual(schemaOf('dated').properties, {
    at: { type: 'string', format: 'date-time' },
    id: { type: 'string' },
    seats: { type: 'number', minimum: 1, maximum: 5, description: 'The seats.' },
  });
  const { properties, $defs } = schemaOf('recursive');
  assert.equal($defs[properties.children.items.$ref.split('/').pop()].properties.name.minLength, 1);
}

test('a schema of zod, valibot or ArkType describes the input, and parses each call once', async (t) => {
  const site = project(t, FILES, { packages });
  const built = await site.build({ ...OPTIONS, checks: { ...OPTIONS.checks, 'vague-name': false } });
  // Rollup remarks on zod's own comments.
  assert.deepEqual(
    site.logs.filter((log) => !log.includes('node_modules/zod')),
    [],
  );
  assertSchemas(built.manifest());
  const registered = await exercise(t, await built.serve());
  const code = registered
    .filter((url) => url.endsWith('.js'))
    .map((url) => built.read(new URL(url).pathname));
  assert.ok(code.length > 0);
  assert.doesNotMatch(code.join(), /~standard/);
});

test('the dev server does the same, and follows an edit of a schema', async (t) => {
  const site = project(t, FILES, { packages });
  const { url, manifest } = await site.dev(OPTIONS);
  assertSchemas(await manifest());
  await exercise(t, url);
  site.write({ 'zod.ts': FILES['zod.ts'].replace('MOST = 9', 'MOST = 7') });
  await eventually(async () =>
    assert.equal((await manifest()).tools[0].inputSchema.properties.qty.maximum, 7),
  );
});

test("a schema that the build cannot load still checks calls, and the server's code stays out of the build", async (t) => {
  const site = project(
    t,
    {
      'index.html': page(),
      'server/schemas.ts': `import { z } from 'zod';
export const Login = z.object({ name: z.string().refine((name) => name !== 'server-secret') });`,
      'tools.ts': `import { z } from 'zod';
import type { Login } from './server/schemas';
const Order = z.object({ qty: z.number().max(document.forms.length + 3), note: z.string().default('none') });
${doc('check_stock')}
export const checkStock = (order: z.infer<typeof Order>) => order;
${doc('check_name')}
export const checkName = (login: z.infer<typeof Login>) => login;`,
    },
    { packages },
  );
  const built = await site.build(OPTIONS);
  assert.match(
    site.logs.join(),
    /check_stock: the build could not load the schema Order: document is not defined/,
  );
  assert.match(site.logs.join(), /check_name: .* is not checked by the schema Login/);
  assert.doesNotMatch(built.scripts(), /server-secret/);
  const { agent } = await visit(t, 'native', await built.serve());
  assert.deepEqual(await agent.call('check_stock', { qty: 3 }), {
    ok: true,
    result: { qty: 3, note: 'none' },
  });
  assert.ok(issuesOf(await agent.call('check_stock', { qty: 4 })).qty);
});

test('on the dev server, register takes a valibot schema without a reload of the page', async (t) => {
  const main = `import { register } from 'menupan';
import * as v from 'valibot';
const inputSchema = v.object({ qty: v.optional(v.number(), 1) });
register({ name: 'count_seats', description: 'Count the free seats.', inputSchema, execute: ({ qty }) => qty });`;
  const site = project(
    t,
    { 'index.html': page('/main.ts'), 'main.ts': main },
    { installed: true, packages: ['valibot'] },
  );
  let loads = 0;
  const before = (tab) => tab.on('load', () => loads++);
  const { agent, errors } = await open(t, 'native', (await site.dev(OPTIONS)).url, { before });
  await eventually(async () =>
    assert.deepEqual(await agent.call('count_seats', {}), { ok: true, result: 1 }),
  );
  assert.deepEqual([loads, errors], [1, []]);
});
