import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { acceptAsGiven } from '../../../../dist/runtime/src/call/input/as-given.js';
import { acceptInput } from '../../../../dist/runtime/src/call/input/validator.js';

test('whatever is accepted without the validator, the validator accepts with the same values', () => {
  const key = fc.constantFrom('a', 'b[]', 'b');
  const value = fc.constantFrom('x', 'X', '1', 1, 1.5, 2 ** 60, true, null, [], ['x'], {});
  const type = fc.constantFrom('string', 'string', 'number', 'integer', 'boolean', 'array', 'object', 'null');
  const more = fc.constantFrom({}, {}, {}, { enum: ['x', 1] }, { default: 'x' }, { minimum: 2 });
  const typed = fc.tuple(type, more).map(([name, rest]) => ({ type: name, ...rest }));
  const schema = fc
    .tuple(
      fc.dictionary(key, fc.oneof(typed, typed, typed, fc.boolean()), { minKeys: 1 }),
      fc.constantFrom({}, {}, { required: ['a'] }, { required: ['b[]'] }, { minProperties: 2 }),
    )
    .map(([properties, rest]) => ({ properties, ...rest }));
  let accepted = 0;
  fc.assert(
    fc.property(
      schema,
      fc.array(fc.dictionary(key, value, { maxKeys: 2 }), { minLength: 40, maxLength: 40 }),
      (inputSchema, inputs) => {
        for (const given of inputs) {
          const quick = acceptAsGiven({ inputSchema }, given);
          if (!quick) continue;
          if (Object.keys(quick).length) accepted++;
          assert.deepEqual(quick, acceptInput({ inputSchema }, given));
        }
      },
    ),
    { seed: 7, numRuns: 3000 },
  );
  assert.ok(accepted > 200, `only ${accepted} inputs were accepted`);
});
