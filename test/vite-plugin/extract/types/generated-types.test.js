import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bindArguments } from '../../../../dist/runtime/src/typed/binding.js';
import { neighboursOf, PRELUDE, types } from './generated-types.js';
import { accepts, extractEach } from '../../../support/typed-project.js';

const seed = Number(process.env.SEED ?? 2027);
const sample = fc.sample(types, { seed, numRuns: 250 });
const sources = sample.map((type) => {
  const declarations = [PRELUDE];
  const declare = (make) => `T${declarations.push(make(`T${declarations.length}`)) - 1}`;
  const written = type.write(declare);
  return `${declarations.join('\n')}
type Subject = ${written};
/** Echo a value. @tool probe */
export function echo(value: Subject, note?: string): Subject { return value; }`;
});
const found = await extractEach(sources);

function forEachCase(check) {
  for (const [index, type] of sample.entries()) {
    assert.deepEqual(found[index].problems, [], sources[index]);
    for (const value of fc.sample(type.values, { seed, numRuns: 4 })) {
      check(
        type,
        found[index].tools[0],
        value,
        (subject) => `${JSON.stringify(subject)} for ${sources[index]}`,
      );
    }
  }
}

test('the input schema of a generated type takes exactly the values of that type', () => {
  forEachCase((type, { inputSchema }, value, explain) => {
    assert.ok(accepts(inputSchema, { value }), explain(value));
    for (const other of neighboursOf(value)) {
      if (accepts(inputSchema, { value: other }) !== type.holds(other)) assert.fail(explain(other));
    }
  });
});

test('the output schema of a generated type takes each of its values', () => {
  forEachCase((_type, { outputSchema }, result, explain) => {
    assert.ok(accepts(outputSchema, { ok: true, result }), explain(result));
  });
});

test('a function of a generated type receives a Date wherever it declares one, and nowhere else', () => {
  forEachCase((type, { binding, inputSchema }, value, explain) => {
    assert.deepEqual(
      bindArguments(binding, inputSchema, { value }, {})[0],
      type.revive(value),
      explain(value),
    );
  });
});

test('the schemas of generated types keep to what model APIs take', () => {
  for (const [index, { tools }] of found.entries()) {
    const { inputSchema } = tools[0];
    assert.equal(inputSchema.type, 'object');
    assert.equal(inputSchema.additionalProperties, false);
    JSON.stringify(inputSchema, (key, node) => {
      assert.ok(!['const', 'definitions', 'additionalItems', 'oneOf'].includes(key), sources[index]);
      if (key === '$ref') assert.match(sources[index], /Tree<(?!T>)/);
      if (node?.type === 'array') assert.equal(node.items.constructor, Object);
      return node;
    });
  }
});
