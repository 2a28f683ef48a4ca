import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accepts, extractEach } from '../../../support/typed-project.js';

const TYPES = `
/** A code. @pattern ^[A-Z]{3}$ */
export type Code = string;
/** @integer @minimum 1 */
export type Qty = number;
/** The size. @default "m" */
export type Size = 's' | 'm' | 'l';
/** @maxLength 6 */
export type Order = \`o-\${number}\`;
/** @minimum 1 */
export type Either = number | string;
export interface Page<T> { items: T[] }
export interface Product { /** The id. */ id: Code; /** @maximum 9 */ stock: Qty }
export interface Category { name: Code; children: Category[] }
export enum Level { High = 3, Low = 1 }
export enum Mixed { Z = 'z', One = 1, A = 'a' }
export const SIZES = ['xl', 'm', 'a'] as const;
export const NAMES = { zed: 'a', a: 'zed' };
/** Makes everything optional. */
export type DeepPartial<T> = T extends object ? { [K in keyof T]?: DeepPartial<T[K]> } : T;
export type DeepReadonly<T> = { readonly [K in keyof T]: DeepReadonly<T[K]> };
export type ItemOf<T> = T extends (infer Item)[] ? Item : never;
export const restock = async (id: Code, qty: Qty): Promise<Code> => id;
export interface Codes extends Array<Code> {}
type Pair = [string, number];
export interface Point extends Pair {}
export interface Scroll extends ScrollToOptions { id: string }
export class Plain { a = 1; constructor(public b: string) {} }
declare const brand: unique symbol;
export type Branded = { a: 1 } & { [brand]: true };
`;
const IMPORTS = `import { z } from 'zod';
import * as v from 'valibot';
import { ${[...TYPES.matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => name)} } from '../lib/types';
const Zod = z.object({ role: z.enum(['z', 'a']), sizes: z.array(z.enum(SIZES)), id: z.string().brand('id').optional() });
const Choice = z.union([z.literal('z'), z.literal('a')]);
const Valibot = v.object({ role: v.picklist(['z', 'a']), n: v.nullable(v.number()) });`;

const category = (name) => ({ name: 'ABC', children: [{ name, children: [] }] });

/** A type, values that it takes, and values that it refuses. */
const VALUES = [
  ['Code[]', [['ABC']], [['abc']]],
  ['Code | null', ['ABC', null], ['abc']],
  ["Code | 'everywhere'", ['ABC', 'everywhere'], ['abc']],
  ['Qty | -1 | null', [2, -1, null], [0, 1.5]],
  ['Code | Order', ['ABC', 'o-1'], ['abc']],
  ['Code | string', ['abc'], [1]],
  ['Order | null | boolean', ['o-1', null, true], ['o-1234567', 'o-x']],
  ['Either | boolean', [1, '', false], [0]],
  ['Code[] | Qty[]', [['ABC'], [1]], [['abc'], [0], ['ABC', 1]]],
  ['Page<Code> | Page<Qty>', [{ items: ['ABC'] }, { items: [1] }], [{ items: ['abc'] }, { items: [0] }]],
  ['Record<Code, Qty>', [{ ABC: 1 }], [{ abc: 1 }, { ABC: 0 }]],
  ['Record<number, string>', [{ 1: 'a' }], [{ a: 'a' }, { 1: 1 }]],
  ['Record<`x-${string}`, 1>', [{ 'x-a': 1 }], [{ a: 1 }]],
  ['Record<string, never>', [{}], [{ a: 1 }]],
  ["Product['stock']", [1, 9], [0, 10, 1.5]],
  ['{ [K in keyof Product]: number }', [{ id: 1, stock: 100 }], [{ id: 'ABC', stock: 1 }]],
  ['{ [K in keyof Product]: Product[K] | null }', [{ id: null, stock: 9 }], [{ id: null, stock: 10 }]],
  ['{ [K in keyof Product as `by_${K}`]: boolean }', [{ by_id: true, by_stock: false }], [{ id: true }]],
  ['DeepPartial<Category>', [{}, category('DEF')], [category('def')]],
  ['DeepReadonly<Category>', [category('DEF')], [category('def')]],
  [
    "Omit<Category, 'name'>",
    [{ children: [category('DEF')] }],
    [category('DEF'), { children: [category('def')] }],
  ],
  ['ItemOf<Code[]>', ['ABC'], ['abc']],
  ['Parameters<typeof restock>[1]', [1], [0]],
  ['Awaited<ReturnType<typeof restock>>', ['ABC'], ['abc']],
  ['[...[Code, Qty], boolean]', [['ABC', 1, true]], [['ABC', 0, true]]],
  ['Codes', [['ABC']], [['abc'], {}]],
  ['Point', [['a', 1]], [['a'], [1, 'a'], ['a', 1, 1]]],
  ['[string, ...Qty[]]', [['a'], ['a', 1, 2]], [[], ['a', 0]]],
  ['[...string[], string]', [['a']], [[]]],
  ['Scroll', [{ id: 'a', top: 1, behavior: 'smooth' }], [{ id: 'a', behavior: 'fast' }]],
  ['Plain', [{ a: 2, b: '' }], [{ a: 2 }]],
  ['Branded', [{ a: 1 }], [{}]],
  ['{ a: string; b?: never } | { a?: never; b: string }', [{ a: '' }, { b: '' }], [{ a: '', b: '' }, {}]],
  [
    "({ k: 'a' } | { k: 'b' }) & { k: 'a'; n: Qty }",
    [{ k: 'a', n: 1 }],
    [
      { k: 'b', n: 1 },
      { k: 'a', n: 0 },
    ],
  ],
  ['{ a: string | undefined }', [{}], [{ a: null }]],
  [`{ '"q"': 1; 'a/b': 2; 이름: 3 }`, [{ '"q"': 1, 'a/b': 2, 이름: 3 }], [{ q: 1, 'a/b': 2, 이름: 3 }]],
  ['`v${number}.${number} (${string})`', ['v1.2 (a\nb)'], ['v1x2 (a)', 'v1.2 a']],
  ['Uppercase<string>', ['É1'], ['é']],
  ['z.infer<typeof Zod>', [{ role: 'z', sizes: [], id: 'a' }], [{ role: 'b', sizes: [] }]],
  ['v.InferOutput<typeof Valibot>', [{ role: 'a', n: null }], [{ role: 'a' }]],
];

const ORDERS = [
  ['Size | null', ['s', 'm', 'l', null]],
  ["Exclude<Size, 'm'> | 'a'", ['s', 'l', 'a']],
  ['Level', [3, 1]],
  ['Mixed', ['z', 1, 'a']],
  ['(typeof SIZES)[number]', ['xl', 'm', 'a']],
  ['keyof typeof NAMES', ['zed', 'a']],
  ["z.infer<typeof Zod>['role']", ['z', 'a']],
  ["v.InferOutput<typeof Valibot>['role']", ['z', 'a']],
  ["`${'y' | 'x'}-${2 | 1}`", ['y-2', 'y-1', 'x-2', 'x-1']],
  ['z.infer<typeof Choice>', ['z', 'a']],
  ['10 | 2 | -5', [10, 2, -5]],
];

/** A parameter, and its whole schema. */
const NOTES = [
  ['x?: Size', { type: 'string', enum: ['s', 'm', 'l'], description: 'The size.' }],
  ["x: Size = 'l'", { type: 'string', enum: ['s', 'm', 'l'], description: 'The size.', default: 'l' }],
  ['x: Size = String(1) as Size', { type: 'string', enum: ['s', 'm', 'l'], description: 'The size.' }],
  ['x: Qty = 0', { type: 'integer', minimum: 1 }],
  ['/** @minimum 0 @maximum 5 */ x: Qty', { type: 'integer', minimum: 1, maximum: 5 }],
  ['x = Level.Low', { type: 'number', enum: [3, 1], description: '(3 = High, 1 = Low)', default: 1 }],
  [
    '/** The @default is your own. */ x?: string',
    { type: 'string', description: 'The @default is your own.' },
  ],
  ['x = -1', { type: 'number', default: -1 }],
  ["x = ['a']", { type: 'array', items: { type: 'string' }, default: ['a'] }],
  ['x = null', { default: null }],
  ['x = new Date()', { type: 'string', format: 'date-time' }],
  ["x: DeepPartial<Product>['id']", { type: 'string', pattern: '^[A-Z]{3}$', description: 'The id.' }],
  ['/** @default 1 */ x?: string', { type: 'string', default: '1' }],
  [
    '/** @uniqueItems @maxItems 2 */ x: string[]',
    { type: 'array', items: { type: 'string' }, uniqueItems: true, maxItems: 2 },
  ],
];

/** An expression that a tool returns, and the JSON that the runtime makes of it. */
const RESULTS = [
  ['new Date()', '2027-01-01T00:00:00.000Z', {}],
  ["new Map([['a', new Set([1n])]])", { a: ['1'] }, { a: [1] }],
  ["new URL('/', location.href)", 'https://example.com/', {}],
  ['{ toJSON: () => ({ a: 1 }) }', { a: 2 }, {}],
  ['new (class { a = 1; go() {} get b() { return 1; } })()', { a: 1 }, { a: '' }],
  ['{ a: 1, go: () => 1, b: undefined }', { a: 1 }, {}],
  ['[1, undefined]', [1, null], ['']],
  ['{ lines: [], user: null }', { lines: [1], user: 'Kim' }, { lines: 1 }],
  ['Promise.resolve<Category>(null!)', { ...category('DEF'), more: 1 }, category(1)],
];

const tool = (rest) => `${IMPORTS}\n/** Run. @tool probe */\nexport function run${rest}`;
const found = await extractEach(
  [
    ...[...VALUES, ...ORDERS].map(([type]) => tool(`(x: ${type}, note?: string) {}`)),
    ...NOTES.map(([parameter]) => tool(`(${parameter}, note?: string) {}`)),
    ...RESULTS.map(([expression]) => tool(`() { return ${expression}; }`)),
  ],
  { 'src/lib/types.ts': TYPES },
);

/** Runs `check` on the next tool that was found. */
function testNext(name, check) {
  const { tools, problems } = found.shift();
  test(name, () => {
    assert.deepEqual(problems, []);
    check(tools[0]);
  });
}

for (const [type, taken, refused] of VALUES) {
  testNext(`${type} takes its own values and no others`, ({ inputSchema }) => {
    const explain = (x) => `${JSON.stringify(x)} in ${JSON.stringify(inputSchema)}`;
    for (const x of taken) assert.ok(accepts(inputSchema, { x }), explain(x));
    for (const x of refused) assert.ok(!accepts(inputSchema, { x }), explain(x));
  });
}
for (const [type, values] of ORDERS) {
  testNext(`${type} lists its values in source order`, ({ inputSchema }) => {
    assert.deepEqual(inputSchema.properties.x.enum, values);
  });
}
for (const [parameter, schema] of NOTES) {
  testNext(`${parameter} keeps its description, tags and default`, ({ inputSchema }) => {
    assert.deepEqual(inputSchema.properties.x, schema);
  });
}
for (const [expression, result, other] of RESULTS) {
  testNext(`the result ${expression} is described as the JSON that it becomes`, ({ outputSchema }) => {
    assert.ok(accepts(outputSchema, { ok: true, result }), JSON.stringify(outputSchema));
    assert.ok(!accepts(outputSchema, { ok: true, result: other }), JSON.stringify(outputSchema));
    assert.ok(accepts(outputSchema, { ok: false, error: { code: 'failed', message: 'No.', issues: [] } }));
  });
}
