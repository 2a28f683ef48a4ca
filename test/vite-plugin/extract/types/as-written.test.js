// Comments and types as people and code generators really write them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accepts, extractEach, extractFrom } from '../../../support/typed-project.js';

const tagged = (tags, parameters = '', body = '') =>
  `/**\n * Run.\n * @tool probe\n * ${tags}\n */\nexport function run(${parameters}) { ${body} }`;
const field = (tags, type, before = '') =>
  `${before}\n${tagged('', `input: { /** ${tags} */ x?: ${type} }`)}`;
const js = (source) => `// js\n${source}`;
const SIZE = "enum Size { Small = 's', Large = 'l' }";

/** The source, and the schema of its property `x`. */
const SCHEMAS = {
  'a value tag before a comma': [
    tagged('@param x @minimum 1, @maximum 9.', 'x: number'),
    { type: 'number', minimum: 1, maximum: 9 },
  ],
  '@title in a @param line': [
    tagged('@param x A size. @title Size\n * @title Run it', 'x: string'),
    { type: 'string', description: 'A size.', title: 'Size' },
  ],
  '@enum in a @param line': [
    tagged('@param x A size. @enum ["s", "l"]', 'x: string'),
    { type: 'string', description: 'A size.', enum: ['s', 'l'] },
  ],
  "OpenAPI's int64": [field('@format int64', 'number'), { type: 'integer' }],
  "OpenAPI's int64 on a string": [field('@format int64', 'string'), { type: 'string' }],
  "OpenAPI's double": [field('@format double', 'number'), { type: 'number' }],
  'a default that names an enum member': [
    field('@default Size.Large', 'Size', SIZE),
    { type: 'string', enum: ['s', 'l'], default: 'l' },
  ],
  'a default in capitals that is a choice': [
    field('@default ON_HOLD', "'ON_HOLD' | 'DONE'"),
    { type: 'string', enum: ['ON_HOLD', 'DONE'], default: 'ON_HOLD' },
  ],
  'a default that ends a sentence': [field('@default "a".', 'string'), { type: 'string', default: 'a' }],
  'a default with a dot in it': [field('@default a.html', 'string'), { type: 'string', default: 'a.html' }],
  'an alias below a licence header': [
    field('', 'Id', '/** The shop. @license MIT */\ntype Id = string;'),
    { type: 'string' },
  ],
  "an alias below Prettier's pragma": [
    field('', 'Id', '/** @format */\ntype Id = string;'),
    { type: 'string' },
  ],
  'an opaque array': [
    field('', "string[] & { readonly __tag: 'Ids' }"),
    { type: 'array', items: { type: 'string' } },
  ],
  'a default under a wrapper that takes any function': [
    `declare function wrap<F extends (...a: any[]) => any>(f: F): (...a: Parameters<F>) => void;
    /** Run. @tool probe */ export const run = wrap((x = 10) => x);`,
    { type: 'number', default: 10 },
  ],
  'an inline @type': [
    js(tagged('', '/** How many. @type {number} */ x')),
    { type: 'number', description: 'How many.' },
  ],
};

/** The source, inputs that it takes, and inputs that it refuses. */
const INPUTS = {
  "JSDoc's own syntax in a field": [
    js(tagged('@param {Object} o\n@param {number=} o.a\n@param {?string} o.b\n@param {*} o.c', 'o')),
    [
      { b: null, c: [] },
      { a: 1, b: '', c: 1 },
    ],
    [
      { a: '', b: '', c: 1 },
      { b: 1, c: 1 },
    ],
  ],
  'a destructured key without a type or a default': [
    js(tagged('', '{ query, page = 1 } = {}')),
    [{ query: 'mug', page: 2 }, {}],
    [{ other: 1 }, { page: 'x' }],
  ],
  'a rest parameter with @minItems': [tagged('@param x @minItems 1', '...x: string[]'), [{ x: [''] }], [{}]],
  'data under a name like that of a brand': [
    tagged('', "input: { _brand: string; __brand: 'Car' }"),
    [{ _brand: 'Kia' }],
    [{}],
  ],
};

const ERRORS = {
  'a question in parentheses': [tagged('@confirm("Pay?")'), /plain text/],
  '@confirm false': [tagged('@confirm false'), /remove the tag/],
  'a name in parentheses': [
    '/**\n * Run.\n * @tool("run_it")\n */\nexport function run() {}',
    /not a valid tool name/,
  ],
  'a bound after "="': [tagged('@param x Count @minimum=1', 'x: number'), /takes a number/],
  'a bound in parentheses': [tagged('@param x Count (@minimum 1)', 'x: number'), /takes a number/],
  'a default that is a call': [field('@default Date.now()', 'string'), /looks like code/],
  'a default that is a constant': [field('@default DEFAULT_LOCALE', 'string'), /looks like code/],
  'an @enum that its type refuses': [field('@enum ["a", "b"]', "'a' | 'c'"), /does not fit its type/],
};

const FOUND = 'let found = null; [1].forEach((n) => { found = n; });';
const OTHERS = {
  'flags count before a comma or a full stop': [
    tagged('@readonly, @untrusted\n * @consequential.'),
    (tool) => assert.equal(Object.keys(tool.annotations).length, 3),
  ],
  'a tag that ends a sentence is prose': [
    tagged('Unlike tools with @confirm. Ask (@tool) or a@confirm.com.'),
    (tool) => assert.equal(tool.confirm, undefined),
  ],
  'a result that only a callback assigns is not described as null': [
    js(tagged('', '', `${FOUND} return found;`)),
    (tool) => assert.ok(accepts(tool.outputSchema, { ok: true, result: 1 })),
  ],
  'nor is such a field of a result': [
    js(tagged('', '', `${FOUND} return { found };`)),
    (tool) => assert.ok(accepts(tool.outputSchema, { ok: true, result: { found: 1 } })),
  ],
  "a result in JSDoc's own syntax keeps its type": [
    js(tagged('@returns {?string}', '', 'return null;')),
    (tool) => assert.deepEqual(tool.outputSchema.properties.result, { type: ['string', 'null'] }),
  ],
};

const sources = [SCHEMAS, INPUTS, ERRORS, OTHERS].flatMap(Object.values).map(([source]) => source);
const found = await extractEach(sources);
const outcomeOf = (source) => found[sources.indexOf(source)];
function toolOf(source) {
  assert.deepEqual(outcomeOf(source).problems, []);
  return outcomeOf(source).tools[0];
}

for (const [name, [source, schema]] of Object.entries(SCHEMAS)) {
  test(`${name} gives the schema that was meant`, () => {
    assert.deepEqual(toolOf(source).inputSchema.properties.x, schema);
  });
}
for (const [name, [source, taken, refused]] of Object.entries(INPUTS)) {
  test(`${name} takes its own values and no others`, () => {
    const { inputSchema } = toolOf(source);
    for (const input of taken) assert.ok(accepts(inputSchema, input), JSON.stringify(input));
    for (const input of refused) assert.ok(!accepts(inputSchema, input), JSON.stringify(input));
  });
}
for (const [name, [source, message]] of Object.entries(ERRORS)) {
  test(`${name} is an error, and never passes as text`, () => {
    assert.match(outcomeOf(source).problems[0].message, message);
  });
}
for (const [name, [source, check]] of Object.entries(OTHERS)) test(name, () => check(toolOf(source)));

test('@internal keeps a function of a usecases file from agents, wherever it is written', async () => {
  const { tools, problems } = await extractFrom({
    'usecase/a.ts': `/** Offered, unlike those with \`@internal\`. */ export function offered() {}
      /** Reset. */ // @internal
      export function a() {}
      /** Reset. */ /* @internal */ export function b() {}
      /** Reset (@internal). */ export const c = () => {};
      /** For @internal use only. */ export function d() {}
      /** Reset. */ function e() {}
      /** @internal */ export { e };
      /** Reset. */ function f() {}
      export { /** @internal */ f };
      /**\n * Reset.\n * @private\n */ export function g() {}`,
  });
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['offered'],
  );
  assert.equal(problems.length, 1);
  assert.match(problems[0].message, /^g: @private .* Add @internal/);
});

test("a library's remarks on its defaults are neither passed as values nor errors", async () => {
  const { tools, problems } = await extractFrom({
    'node_modules/kit/index.d.ts': `export interface Options {
      /** @default process.cwd() */ folder?: string;
      /** @default auto-detected */ language?: string;
      /** @default "many" */ tries?: number;
      /** @default fast */ mode?: 'fast' | 'safe';
    }`,
    'a.ts': tagged('', "options: import('kit').Options"),
  });
  assert.deepEqual(problems, []);
  assert.deepEqual(
    Object.values(tools[0].inputSchema.properties).map((schema) => schema.default),
    [undefined, undefined, undefined, 'fast'],
  );
});

test('every tool is derived where there are more files and tools than are read at once', async () => {
  const files = Array.from({ length: 45 }, (_, file) => [
    `usecase/${file}.ts`,
    (file === 44 ? '/** @minLength 2 */ export type Id = string;' : "import type { Id } from './44';") +
      [0, 1, 2].map((n) => `\n/** Run. */ export function run${file}x${n}(x: Id) {}`).join(''),
  ]);
  const { tools, problems } = await extractFrom(Object.fromEntries(files));
  assert.deepEqual(problems, []);
  assert.equal(tools.filter(({ inputSchema }) => inputSchema.properties.x.minLength === 2).length, 135);
});

test('a global interface has the members that a script adds to it', async () => {
  const { tools, problems } = await extractFrom({
    'globals.d.ts': 'interface Order { id: string }',
    'lib/more.ts': 'interface Order { gift: boolean }',
    'a.ts': tagged('', 'order: Order'),
  });
  assert.deepEqual(problems, []);
  assert.deepEqual(Object.keys(tools[0].inputSchema.properties).sort(), ['gift', 'id']);
});
