import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bindArguments } from '../../../../dist/runtime/src/typed/binding.js';
import { accepts, extractEach } from '../../../support/typed-project.js';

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
