import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bindArguments } from '../../../../dist/runtime/src/typed/binding.js';
import { mentionsToolTag } from '../../../../dist/vite-plugin/src/discover.js';
import { accepts, extractEach, extractFrom } from '../../../support/typed-project.js';

const context = { signal: new AbortController().signal, confirm() {}, navigate() {} };
const MOMENT = '2027-03-04T05:06:07Z';
const date = new Date(MOMENT);

/** A function, an agent's input, and the arguments that the function receives. */
const CALLS = [
  ['function run(a: string, b?: number, c = 3)', { c: 1, a: 'x' }, ['x', undefined, 1]],
  ['function run(a?: string, ...more: number[][])', { more: [[1], [2]] }, [undefined, [1], [2]]],
  ['function run(...more: string[])', {}, []],
  ['function run(this: Window, a: string)', { a: 'x' }, ['x']],
  ['function run(input: { a: 1 }, ctx?: ToolContext)', { a: 1 }, [{ a: 1 }, context]],
  ['function run(a?: string, signal?: AbortSignal)', {}, [undefined, context.signal]],
  ["function run({ signal }: Pick<ToolContext, 'signal' | 'confirm'>)", {}, [context]],
  ['function run(input: { a?: number } = Object.create(null))', {}, [undefined]],
  ['function run(input: {})', {}, [{}]],
  ['function run(counts: Record<string, number>)', { counts: { a: 1 } }, [{ a: 1 }]],
  ['function run(pay: { card: string } | { iban: string })', { pay: { iban: 'x' } }, [{ iban: 'x' }]],
  ['function run(a: string, { b }: { b: 1 })', { a: 'x', options: { b: 1 } }, ['x', { b: 1 }]],
  ['function run<T extends { id: string }>(item: T, n: 1)', { item: { id: 'x' }, n: 1 }, [{ id: 'x' }, 1]],
  [
    'const run = wrap((a: string, b = 2, ...more: Date[]) => {}); //',
    { a: 'x', more: [MOMENT] },
    ['x', undefined, date],
  ],
  ['const run: (first: string, second?: 1) => void = (a, b) =>', { a: 'x' }, ['x', undefined]],
  [
    'function run(at: Date, /** @format date-time */ text: string)',
    { at: MOMENT, text: MOMENT },
    [date, MOMENT],
  ],
  ['function run(/** @format date */ day: Date)', { day: '2027-03-04' }, [new Date('2027-03-04T00:00:00Z')]],
  [
    'function run(at: Date[])',
    { at: ['2027-03-04t14:06:07.0004+09:00', '2027-03-04T05:06:07z'] },
    [[date, date]],
  ],
  ['function run(at: Date)', { at: '2016-12-31T23:59:60Z' }, [new Date('2017-01-01T00:00:00Z')]],
  ["function run(input: { 'a/~b': Readonly<Date> | 'now' })", { 'a/~b': MOMENT }, [{ 'a/~b': date }]],
  ["function run(at: (Date | 'now' | null)[])", { at: ['now', MOMENT, null] }, [['now', date, null]]],
  [
    'function run(x: ({ at: Date; n: 1 } | { at: string })[])',
    { x: [{ at: MOMENT }, { at: MOMENT, n: 1 }] },
    [[{ at: MOMENT }, { at: date, n: 1 }]],
  ],
  [
    'function run(x: Record<number, [string, Date]>)',
    { x: { 1: [MOMENT, MOMENT] } },
    [{ 1: [MOMENT, date] }],
  ],
  ['function run(page: URL)', { page: 'https://example.com/a' }, [new URL('https://example.com/a')]],
  [
    'function run(pages: (Readonly<URL> | null)[])',
    { pages: [null, 'https://a.example/'] },
    [[null, new URL('https://a.example/')]],
  ],
  ['function run(node: Tree)', { at: MOMENT, next: { at: MOMENT } }, [{ at: date, next: { at: date } }]],
];
const PRELUDE = `import type { ToolContext } from 'menupan';
interface Tree { at: Date; next?: Tree }
declare function wrap<A extends unknown[], R>(run: (...args: A) => R): (...args: A) => R;`;
const calls = await extractEach(
  CALLS.map(([source]) => `${PRELUDE}\n/** Run. @tool probe */\nexport ${source} {}`),
);

for (const [index, [source, input, expected]] of CALLS.entries()) {
  test(`${source} receives each argument in its place`, () => {
    assert.deepEqual(calls[index].problems, []);
    const [{ binding, inputSchema }] = JSON.parse(JSON.stringify(calls[index].tools));
    assert.ok(accepts(inputSchema, input), JSON.stringify(inputSchema));
    assert.deepEqual(bindArguments(binding, inputSchema, input, context), expected);
  });
}

test('a date without a time zone is refused, and never arrives as an invalid Date', () => {
  const [{ binding, inputSchema }] =
    calls[CALLS.findIndex(([source]) => source === 'function run(at: Date)')].tools;
  assert.throws(() => bindArguments(binding, inputSchema, { at: '2027-03-04T05:06:07' }, context), {
    code: 'invalid_input',
  });
});

const TAGGED = `// 장바구니 😀
/**
 * Write to {@link Support the shop}, at help@example.com.
 * Unlike @readonly tools, it sends mail.
 *
 * - one
 * - two
 * @tool
 * @title 메일 보내기
 * @confirm Send to @support
 *   as {from.address}?
 * @param from Who writes.
 * @param from.address - 주소.
 *   @pattern ^\\S+ @\\w+$
 * @pages /contact.html, /help/
 * @timeout 2.5 @untrusted @consequential
 * @conditional
 * @unlisted
 * @returns The ticket.
 * @example
 * sendHTMLMail({}); // @minimum
 */
export function sendHTMLMail(from: { address: string }, copy?: boolean) { return 1; }`;

test('every tool tag is read, the same with a BOM and CRLF as without', async () => {
  for (const source of [TAGGED, `\uFEFF${TAGGED.replaceAll('\n', '\r\n')}`]) {
    const { tools, problems } = await extractFrom({ 'my tools/메일.ts': source });
    assert.deepEqual(problems, []);
    const { file, inputSchema, outputSchema, binding: _binding, ...tool } = tools[0];
    assert.match(file, /my tools\/메일\.ts$/);
    assert.deepEqual(tool, {
      name: 'send_html_mail',
      exportName: 'sendHTMLMail',
      title: '메일 보내기',
      description:
        'Write to the shop, at help@example.com. Unlike @readonly tools, it sends mail.\n\n- one\n- two',
      confirm: 'Send to @support as {from.address}?',
      pages: ['/contact.html', '/help/'],
      timeout: 2.5,
      annotations: { untrustedContentHint: true, consequentialHint: true },
      conditional: true,
      unlisted: true,
      line: 23,
      column: 17,
    });
    assert.deepEqual(inputSchema.properties.from.properties.address, {
      type: 'string',
      description: '주소.',
      pattern: '^\\S+ @\\w+$',
    });
    assert.equal(outputSchema.properties.result.description, 'The ticket.');
  }
});

test('@tool in a string, a template, a regular expression or prose makes no tool', async () => {
  const { tools, problems } = await extractFrom({
    'a.ts': `const a = '/** @tool */', b = /\\/** @tool */, c = \`\${a}
/**
 * @tool
 */\`;
export function one() {}
/** Helps the @tool functions. See \`@tool\`. */
export function two() {}
// /** Retired. @tool */
export function three() {}
/** Never make this a @tool */
export function four() {}
// @tool
export function five() {}`,
  });
  assert.deepEqual(tools, []);
  assert.deepEqual(
    problems.map(({ severity, line }) => [severity, line]),
    [
      ['warning', 10],
      ['warning', 12],
    ],
  );
});

test('a function is one tool under its own name, however it is exported', async () => {
  const { tools, problems } = await extractFrom({
    'usecase/cart.ts': `/** Add. */ export function addToCart() {}
      /** Clear. */ const clearCart = () => {};
      export { clearCart as reset };
      export const add = addToCart;
      export const { /** Count. */ count } = { count: () => 1 };
      /** @internal */ export function helper(node: Node) {}
      export const LIMIT = 3;
      export class Cart {}
      /** Pay. */ export default function pay() {}`,
    'usecase/index.ts':
      "export * from './cart';\nexport { addToCart as put } from './cart';\nexport { wipe } from '../lib/admin';",
    'lib/admin.ts': '/** Wipe. */ export function wipe() {}',
    'other.ts': "/** Untagged. */ export function untagged() {}\nexport * from './usecase/cart';",
  });
  assert.deepEqual(
    tools.map(({ name, exportName }) => `${name} ${exportName}`),
    ['add_to_cart addToCart', 'clear_cart reset', 'count count', 'pay default'],
  );
  assert.deepEqual(
    problems.map(({ severity, message }) => [severity, message.split(',')[0]]),
    [['warning', 'wipe is not a tool']],
  );
});

test('a wrapped function keeps the @param lines and defaults of the one that it wraps', async () => {
  const { tools } = await extractFrom({
    'a.ts': `${PRELUDE}
      /** @param qty How many. @maximum 9 */
      const add = (qty = 1) => {};
      /** Add. @tool */
      export const addToCart = wrap(add);`,
  });
  assert.deepEqual(tools[0].inputSchema.properties, {
    qty: { type: 'number', description: 'How many.', maximum: 9, default: 1 },
  });
});

test('JSDoc types a JavaScript tool, and value tags do not end its lists of fields', async () => {
  const { tools, problems } = await extractFrom({
    'lib/types.js': `/**
 * @typedef {Object} Line
 * @property {number} qty How many. @minimum 1
 * @property {'z'|'a'} [kind='z'] Which.
 */
export {};`,
    'a.js': `/**
 * Order.
 * @tool
 * @param {import('./lib/types.js').Line} line
 * @param {Object} to
 * @param {string} to.city City. @minLength 2
 * @param {string} to.zip
 * @param {number} [tip=2]
 */
export function order(line, to, tip) {}
/** Count. @tool
 * @returns {Promise<number>} */
export const count = async () => JSON.parse('1');`,
  });
  assert.deepEqual(problems, []);
  const object = (properties, required) => ({
    type: 'object',
    properties,
    required,
    additionalProperties: false,
  });
  const kind = { type: 'string', enum: ['z', 'a'], description: 'Which.', default: 'z' };
  assert.deepEqual(
    tools[0].inputSchema,
    object(
      {
        line: object({ qty: { type: 'number', description: 'How many.', minimum: 1 }, kind }, ['qty']),
        to: object(
          { city: { type: 'string', description: 'City.', minLength: 2 }, zip: { type: 'string' } },
          ['city', 'zip'],
        ),
        tip: { type: 'number', default: 2 },
      },
      ['line', 'to'],
    ),
  );
  assert.deepEqual(tools[1].outputSchema.properties.result, { type: 'number' });
});

test('only a source with @tool or a near miss of it needs the compiler', () => {
  for (const source of ['/** @tool */', '/**@tool*/', ' * @Tool\r\n', ' * @tools x', ' * @tol\n'])
    assert.ok(mentionsToolTag(source), source);
  for (const source of [
    "import '@tool/kit'",
    '/** @todo @type {a} @throws */',
    'me@tool.dev',
    ' * @tooltip',
  ]) {
    assert.ok(!mentionsToolTag(source), source);
  }
});
