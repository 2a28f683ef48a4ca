import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accepts, extractEach } from '../../../support/typed-project.js';

const LIBRARY = `export type Prefixed<T> = T extends Function ? T : { [K in keyof T as \`my_\${K & string}\`]: Prefixed<T[K]> };`;

const TYPES = `import { z } from 'zod';
import type { Prefixed } from 'kit';
type Plain<T> = T extends number ? number : T extends string ? string : { [K in keyof T]: Plain<T[K]> };
/** @minimum 1 */
type Qty = number;
/** @minimum 10 */
type Bulk = number;
interface Line { /** @minimum 1 */ qty: number; name: string }
interface Counts { /** @minimum 1 */ few: number; many: Bulk }
interface Whole extends Line { /** @integer */ qty: number }
interface Boxed<T> { qty: T }
interface Reboxed extends Boxed<Qty> { qty: number }
class Row implements Line { qty = 1; name = '' }
/** @minProperties 1 */
interface Filter { a?: string; b?: string }
type Renamed<T> = { [K in keyof T as \`new_\${K & string}\`]: T[K] };
type ValueOf<T> = T[keyof T];
type Unboxed<T> = T extends Boxed<infer U> ? U : never;
const Order = z.object({ qty: z.number().min(1), size: z.enum(['s', 'l']) });
declare function guarded<Input>(run: (input: Input) => void): (x: Input) => void;
interface Generated {
  /** Format: int64 */
  id?: number;
  /**
   * Format: date
   * @description The day.
   */
  day?: string;
  /** Format: int64 */
  big?: string;
  /** Format: A4 */
  paper?: string;
}`;

const taking = (type) => `function f(x: ${type}, y?: 0) {}`;

/** A declaration, a value that fits, and one that the tag refuses. */
const HOLDING = [
  [taking('Counts[keyof Counts]'), 1, 0],
  [taking('ValueOf<Counts>'), 1, 0],
  [taking('Counts["few" | "many"]'), 1, 0],
  [taking('[Qty, Bulk][number]'), 1, 0],
  [taking('[Qty, string][number]'), 'a', 0],
  [taking('(Line | Boxed<Bulk>)["qty"]'), 1, 0],
  [taking('Whole'), { qty: 1, name: '' }, { qty: 0, name: '' }],
  [taking('Reboxed'), { qty: 1 }, { qty: 0 }],
  [taking('Row'), { qty: 1, name: '' }, { qty: 0, name: '' }],
  [taking('{ [K in "a" as `new_${K}`]: Qty }'), { new_a: 1 }, { new_a: 0 }],
  ['function f(/** @minimum 1 */ x: Unboxed<Boxed<Qty>>) {}', 1, 0],
  [
    'function f(x: Renamed<{ /** @minimum 1 */ qty: number; price: number }>, y?: 0) {}',
    { new_qty: 1, new_price: 0 },
    { new_qty: 0, new_price: 0 },
  ],
  ['const f = guarded((x: Qty) => {});', 1, 0],
  [taking('Generated'), { id: 1, big: '1' }, { id: 1.5 }],
];

const REPEATED = '@param x.new_qty How many. @minimum 1';

const LOST = [
  ['Renamed<Line>', /"x\.new_qty" does not get "@minimum 1"/],
  ['Prefixed<Line>', /does not get "@minimum 1"/],
  ['Plain<Line>', /"x\.qty" does not get "@minimum 1"/],
  ['Unboxed<Boxed<Qty>>', /"x" does not get "@minimum 1"/],
  ['Partial<Filter>', /"x" does not get "@minProperties 1"/],
  ['Partial<z.infer<typeof Order>>', /not checked by the schema Order/],
  ['z.infer<typeof Order> & { id: string }', /not checked by the schema Order/],
  ['z.infer<typeof Order>["qty"]', /not checked by the schema Order/],
];

const QUIET = [
  'keyof Line',
  'Pick<Line, "name">',
  'Line["name"]',
  'z.infer<typeof Order>["size"]',
  'Generated',
];

const sources = [
  ...HOLDING.map(([source]) => source),
  ...LOST.map(([type]) => taking(type)),
  ...QUIET.map(taking),
];
const found = await extractEach(
  sources.map(
    (source) =>
      `${TYPES}\n/** Run. @tool probe\n${source.includes('price') ? REPEATED : ''} */ export ${source}`,
  ),
  { 'node_modules/kit/index.d.ts': LIBRARY },
);
const of = (source) => found[sources.indexOf(source)];

for (const [source, good, bad] of HOLDING) {
  test(`a constraint holds in ${source}`, () => {
    const { problems, tools } = of(source);
    assert.deepEqual(problems, []);
    assert.deepEqual(
      [good, bad].map((x) => accepts(tools[0].inputSchema, { x })),
      [true, false],
    );
  });
}

for (const [type, message] of LOST) {
  test(`the build says where ${type} loses a rule, and keeps the tool`, () => {
    const { problems, tools } = of(taking(type));
    assert.deepEqual(
      problems.map(({ severity }) => severity),
      ['warning'],
    );
    assert.match(problems[0].message, message);
    assert.equal(tools.length, 1);
  });
}

test('a type that loses nothing gets no warning', () => {
  for (const type of QUIET) assert.deepEqual(of(taking(type)).problems, []);
});

test("openapi-typescript's Format lines are constraints where they name a format", () => {
  assert.deepEqual(of(taking('Generated')).tools[0].inputSchema.properties.x.properties, {
    id: { type: 'integer' },
    day: { type: 'string', format: 'date', description: 'The day.' },
    big: { type: 'string' },
    paper: { type: 'string', description: 'Format: A4' },
  });
});
