import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractEach, extractFrom } from '../../../support/typed-project.js';

const taking = (parameters, before = '') =>
  `${before}/** Run. @tool probe */\nexport function run(${parameters}) {}`;
const tagged = (tags, parameters = 'zip: string, qty = 1') =>
  `/**\n * Run.\n * @tool probe\n * ${tags}\n */\nexport function run(${parameters}) {}`;
const GONE = "import type { Gone } from './gone';\n";

/** What is wrong, its source with ▶ where the error must point, and what the message must say. */
const CASES = [
  [
    'a File',
    taking('▶file: File'),
    /parameter "file" is a File, which JSON cannot carry\. Use a URL or a string instead, or remove @tool\./,
  ],
  [
    'a nested Map',
    taking('a: 1, order: { lines: { ▶extra: Map<string, 1> }[] }'),
    /"order\.lines\[\]\.extra" is a Map.*Record/,
  ],
  ['a Blob in a union', taking('▶x: string | Blob'), /"x" is a Blob/],
  ['an optional callback', taking('x: { ▶done?: () => void }'), /"x\.done" is a function/],
  ['a class with methods', taking('▶x: Cart', 'class Cart { add() {} }\n'), /instance of the class Cart/],
  [
    'a private member',
    taking('▶x: Cart', 'class Cart { #n = 1 }\n'),
    /"x\.#n" \(declared at src\/tools\/case\d+\.ts:1\) is a private/,
  ],
  ['a mapped DOM node', taking('▶x: Partial<HTMLElement>'), /"x" is a Partial<HTMLElement>/],
  ['a symbol', taking('▶x: symbol'), /is a symbol/],
  ['a required never', taking('▶x: string & number'), /has no value/],
  ['a rest in mid-tuple', taking('▶x: [1, ...string[], 2]'), /Put the rest last/],
  [
    'an endless type',
    taking('▶x: Deep<1>', 'type Deep<T> = { a: Deep<T[]>; b: Deep<[T]> };\n'),
    /"x" .* expands without end/,
  ],
  ['an alias of itself', taking('▶x: A', 'type A = B | 1; type B = A | 2;\n'), /cannot be resolved/],
  [
    'an unresolved base',
    taking('▶x: Own', `${GONE}interface Own extends Gone { a: 1 }\n`),
    /cannot be resolved \(Gone\)/,
  ],
  ['an unresolved type under Omit', taking("▶x: Omit<Gone, 'a'>", GONE), /cannot be resolved \(Gone\)/],
  [
    'an unresolved JSDoc type',
    '// js\n/** Run. @tool probe\n * @param {integer} n */\nexport function run(▶n) {}',
    /\(integer\)/,
  ],
  [
    'a field typed as the parameter',
    '// js\n/** Run. @tool probe\n * @param {string} id */\nexport function run(▶{ id }) {}',
    /input\.field/,
  ],
  [
    'a DOM node as the result',
    '/** Run. @tool probe */\nexport const ▶run = () => ({ n: 1, ...{} }) && document.body;',
    /the result is an HTMLElement/,
  ],
  [
    'an Error in the result',
    'class Oops extends Error {}\n/** Run. @tool probe */\nexport const run = () => ({ ▶error: new Oops() });',
    /"result\.error"/,
  ],
  [
    'an unresolved result',
    `${GONE}/** Run. @tool probe */\nexport async function ▶run(): Promise<Gone> {}`,
    /the result .* \(Gone\)/,
  ],
  [
    'a context that is not last',
    taking('▶ctx: ToolContext, id: string', "import type { ToolContext } from 'menupan';\n"),
    /last parameter/,
  ],
  [
    'overloads',
    'export function run(a: 1): void;\n/** Run. @tool probe */\nexport function ▶run(a: 1 | 2) {}',
    /overloads/,
  ],
  [
    'an overloaded type',
    '/** Run. @tool probe */\nexport const ▶run: { (a: 1): void; (a: 2): void } = () => {};',
    /overloads/,
  ],
  ['no export', '/** Run. @tool probe */\nfunction ▶run() {}\nexport {};', /not exported/],
  [
    'a getter',
    'export class Cart {\n  /** Run. ▶@tool */\n  get add() { return 1; }\n}',
    /^add: @tool is not on an exported function/,
  ],
  [
    'a nested function',
    'export function outer() {\n  /** Run. ▶@tool */\n  function inner() {}\n}',
    /top level/,
  ],
  ['a re-export', "/** Run. ▶@tool */\nexport { run } from './case0';", /own declaration/],
  ['a constant', '/** Run. @tool probe */\nexport const ▶limit = 3;', /not a function/],
  ['no description', '/** @tool probe */\nexport function ▶run() {}', /description is missing/],
  [
    'a name with spaces',
    '/** Run.\n * ▶@tool find a flight */\nexport function run() {}',
    /not a valid tool name/,
  ],
  ['a Korean function name', '/** 검색. ▶@tool */\nexport function 검색() {}', /not a valid tool name/],
  ['a private method', 'class Cart {\n  /** Run. @tool probe */\n  private ▶add() {}\n}', /not public/],
  [
    'a method of an object that is not exported',
    'const cart = {\n  /** Run. @tool probe */\n  ▶add() {}\n};',
    /not exported/,
  ],
  [
    'a method that is taken from an object without a name',
    'class Cart { n = 0; add() { this.n++; } }\n/** Run. @tool probe */\nexport const ▶add = new Cart().add;',
    /uses "this"/,
  ],
  ['a wildcard within a segment', tagged('▶@pages /doc*'), /whole segment/],
  ['a nameless default export', '/** Run. ▶@tool */\nexport default () => {};', /has no name/],
  ['@Tool', '/** Run.\n * ▶@Tool */\nexport function near() {}', /Write @tool\./],
  ['@confrim', tagged('▶@confrim Sure?'), /Write @confirm\./],
  ['@readOnly', tagged('▶@readOnly'), /Write @readonly\./],
  [
    'a @confirm in another comment',
    '/** ▶@confirm */\n/** Run. @tool probe */\nexport function run() {}',
    /comment of its own/,
  ],
  ['a flag with a value', tagged('▶@readonly false'), /takes no value/],
  ['a tag given twice', tagged('@timeout 1\n * ▶@timeout 2'), /twice/],
  ['a timeout in milliseconds', tagged('▶@timeout 500ms'), /takes seconds/],
  ['a relative page', tagged('▶@pages checkout.html'), /start with "\/"/],
  ['a stale @param', tagged('▶@param postcode Where.'), /The parameters are: zip, qty\./],
  ['a stale dotted @param', tagged('▶@param to.town Where.', 'to: { city: string }'), /names no parameter/],
  ['a stale placeholder', tagged('▶@confirm Ship to {postcode}?'), /\{postcode\}.*zip, qty/],
  ['a value tag with no value to speak of', tagged('▶@minimum 1'), /@param line/],
  ['a misspelt value tag', tagged('@param qty Count. ▶@minumum 1'), /"qty" .* Write @minimum\./],
  ['a bound that is no number', tagged('@param qty Count. ▶@minimum one'), /takes a number/],
  ['a bound on a string', tagged('@param zip Code. ▶@minimum 1'), /applies only to numbers/],
  ['bounds that exclude each other', tagged('@param qty ▶@minimum 5 @maximum 1'), /no value can meet/],
  ['a broken pattern', tagged('@param zip ▶@pattern ^(\\d+$'), /Unterminated group/],
  ['a pattern in slashes', tagged('@param zip ▶@pattern /^\\d+$/'), /without the slashes/],
  ['an unknown format', tagged('@param zip ▶@format emial'), /one of .*email/],
  [
    'a default of another type',
    taking('x: { /** ▶@default many */ n?: number }'),
    /"x\.n" has "@default many"/,
  ],
  [
    'a default that is prose',
    taking('x: { /** ▶@default the visitor */ who?: string }'),
    /takes a JSON value/,
  ],
  ['a syntax error', 'interface A { a: string ▶b: number }\n' + taking('x: A'), /syntax/],
];

const found = await extractEach(CASES.map(([, source]) => source.replace('▶', '')));

for (const [index, [name, source, message]] of CASES.entries()) {
  test(`${name} is one error that gives the place, the cause and the fix`, () => {
    const { problems } = found[index];
    const lines = source.split('▶')[0].split('\n');
    assert.deepEqual(
      problems.map(({ severity, line, column }) => [severity, line, column]),
      [['error', lines.length, lines.at(-1).length + 1]],
      JSON.stringify(problems),
    );
    assert.match(problems[0].message, message);
  });
}

test('every error of every file is reported together, and the sound tools are kept', async () => {
  const { tools, problems } = await extractFrom({
    'a.ts':
      '/** Add. @tool */\nexport function addItem() {}\n/** Bad. @tool @confrim */\nexport function bad(a: File, b: bigint) {}',
    'b.ts': '/** Add too. @tool add_item */\nexport function other() {}',
  });
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['add_item'],
  );
  assert.equal(problems.length, 4);
  assert.match(problems[3].message, /^add_item: the tool at a\.ts:2 has the same name/);
});
