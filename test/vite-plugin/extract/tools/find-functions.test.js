import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFrom } from '../../../support/typed-project.js';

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
    'a.ts': `declare function wrap<A extends unknown[], R>(run: (...args: A) => R): (...args: A) => R;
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
