import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { withSafeNames } from '../../../../dist/runtime/src/property-names.js';
import { accept, acceptValue, issuesOf, object } from '../../../support/input.js';

test('a value with one meaning is read as the schema wants it', () => {
  for (const [schema, given, meant] of [
    [{ type: 'integer' }, '2', 2],
    [{ type: 'number' }, ' -1.50 ', -1.5],
    [{ type: 'number' }, '１２', 12],
    [{ type: 'string' }, 2, '2'],
    [{ type: 'boolean' }, 'true', true],
    [{ type: 'boolean' }, 'False', false],
    [{ enum: [1, 2] }, '2', 2],
    [{ enum: ['economy', 'business'] }, ' Economy', 'economy'],
    [{ enum: ['서울'] }, '서울'.normalize('NFD'), '서울'],
    [{ enum: ['a', 'A'] }, 'A', 'A'],
    [{ type: 'string', format: 'date' }, ' 2027-03-04\r\n', '2027-03-04'],
    [{ type: 'string' }, ' as typed ', ' as typed '],
    [{ type: ['string', 'number'] }, '2', '2'],
    [{ anyOf: [{ type: 'number' }, { type: 'string' }] }, '2', '2'],
    [{ anyOf: [{ type: 'number' }, { type: 'null' }] }, '2', 2],
    [{ type: 'array', prefixItems: [{ type: 'string' }], items: { type: 'number' } }, [1, '2'], ['1', 2]],
  ]) {
    assert.deepEqual(acceptValue(schema, given), meant, JSON.stringify([schema, given]));
  }
});

test('an ambiguous or lossy value is refused', () => {
  for (const [schema, given] of [
    ...['1,5', '', ' ', '0x10', '1e999', '1e-999', 'NaN', '9007199254740993', '2²', true, null, [2]].map(
      (x) => [{ type: 'number' }, x],
    ),
    [{ type: 'integer' }, '1.5'],
    [{ type: 'string' }, 2 ** 60],
    [{ type: 'string' }, true],
    [{ type: 'boolean' }, 1],
    [{ type: 'boolean' }, 'yes'],
    [{ type: 'string', format: 'date' }, '03/04/2027'],
    [{ enum: ['ab', 'AB'] }, 'Ab'],
    [{ anyOf: [{ enum: ['ab'] }, { enum: ['AB'] }] }, 'Ab'],
    [{ type: 'array', items: { type: 'string' } }, 'a,b'],
    [{ type: 'array', uniqueItems: true, items: { type: 'number' } }, [1, '1']],
  ]) {
    assert.ok(
      issuesOf(object({ x: schema }, { required: ['x'] }), { x: given }).x,
      JSON.stringify([schema, given]),
    );
  }
});

test('defaults apply at every depth, and null stands for an absent optional field', () => {
  const line = object({
    qty: { type: 'integer', default: 1 },
    note: { type: 'string' },
    gift: { type: ['string', 'null'] },
  });
  const schema = object({ lines: { type: 'array', items: line }, options: { ...line, default: {} } });
  assert.deepEqual(accept(schema, { lines: [{}, { qty: null, note: null, gift: null }] }), {
    lines: [{ qty: 1 }, { qty: 1, gift: null }],
    options: { qty: 1 },
  });
});

test('each call gets its own copy of a default', () => {
  const schema = object({ tags: { type: 'array', items: {}, default: [] } });
  accept(schema, {}).tags.push('left over');
  assert.deepEqual(accept(schema, {}), { tags: [] });
});

test('every issue is listed with its path and what is allowed', () => {
  const line = object(
    { qty: { type: 'integer', maximum: 9 } },
    { required: ['qty'], additionalProperties: false },
  );
  const schema = object(
    {
      seat: { type: 'string', enum: ['economy', 'business'] },
      zip: { type: 'string' },
      lines: { type: 'array', items: line },
    },
    { required: ['zip'] },
  );
  assert.deepEqual(issuesOf(schema, { seat: 'deck', lines: [{ qty: '12' }, { qyt: 1 }], colour: 1 }), {
    seat: 'Expected one of "economy", "business", but got "deck".',
    'lines.0.qty': 'Expected at most 9, but got 12.',
    'lines.1.qyt': 'Unknown key. Allowed keys: "qty".',
    'lines.1.qty': 'This is required. Expected integer.',
    colour: 'Unknown key. Allowed keys: "seat", "zip", "lines".',
    zip: 'This is required. Expected string.',
  });
});

test('a union reports the issues of the branch that was meant', () => {
  const branch = (kind, key) =>
    object(
      { kind: { enum: [kind] }, [key]: { type: 'string' } },
      { required: ['kind', key], additionalProperties: false },
    );
  const schema = object({ pay: { anyOf: [branch('card', 'last4'), branch('bank', 'iban')] } });
  assert.deepEqual(Object.keys(issuesOf(schema, { pay: { kind: 'bank' } })), ['pay.iban']);
  assert.match(issuesOf(schema, { pay: { kind: 'cash' } }).pay, /"card".*"bank"/);
});

test('a recursive union is checked at the depth limit', () => {
  const branch = (op) => object({ of: { $ref: '#/$defs/rule' }, op: { enum: [op] } }, { required: ['op'] });
  const schema = object(
    { rule: { $ref: '#/$defs/rule' } },
    { $defs: { rule: { anyOf: [branch('a'), branch('b'), branch('c'), { type: 'number' }] } } },
  );
  const nest = (leaf) => ({ rule: Array.from({ length: 63 }).reduce((of) => ({ of, op: 'c' }), leaf) });
  assert.deepEqual(accept(schema, nest('1')), nest(1));
  assert.deepEqual(Object.keys(issuesOf(schema, nest(true))), [`rule${'.of'.repeat(63)}`]);
});

test('a default in a recursive schema is applied once', () => {
  const node = object({ next: { anyOf: [{ $ref: '#/$defs/node' }, { type: 'null' }], default: {} } });
  assert.ok(accept({ ...node, $defs: { node } }, {}).next);
});

test('a long array of faults gives a bounded list', () => {
  const issues = issuesOf(object({ x: { type: 'array', items: { type: 'boolean' } } }), {
    x: Array(300_000).fill(0),
  });
  assert.equal(Object.keys(issues).length, 100);
});

test('prototype keys are data where declared, and refused elsewhere', () => {
  const hostile = '{"__proto__":{"admin":true}}';
  assert.ok(Object.hasOwn(issuesOf({ type: 'object' }, JSON.parse(hostile)), '__proto__'));
  assert.ok(issuesOf(object({ any: {} }), { any: [JSON.parse(hostile)] })['any.0.__proto__']);
  assert.ok(issuesOf(object({}), { constructor: 1 }).constructor.includes('Unknown key'));
  assert.match(
    issuesOf(object({ toString: { type: 'string' } }, { required: ['toString'] }), {}).toString,
    /required/,
  );
  const declared = accept(
    JSON.parse('{"type":"object","properties":{"__proto__":{"type":"object"}}}'),
    JSON.parse(hostile),
  );
  assert.equal(JSON.stringify(declared), hostile);
  assert.equal(declared.admin, undefined);
});

test('unsafe property names are offered under safe, unique ones and mapped back', () => {
  const names = ['user[email]', 'user_email', 'tags[]', '이름', '주소', 'x'.repeat(70), `${'x'.repeat(70)}y`];
  const schema = object(Object.fromEntries(names.map((name) => [name, { type: 'string' }])), {
    required: ['이름'],
  });
  const offered = withSafeNames(schema);
  const safe = Object.keys(offered.properties);
  assert.deepEqual(safe.slice(0, 5), ['user_email_2', 'user_email', 'tags', 'field_1', 'field_2']);
  assert.ok(safe.every((name) => name.length <= 64));
  assert.deepEqual(offered.required, ['field_1']);
  assert.match(offered.properties.field_1.description, /이름/);
  assert.deepEqual(Object.keys(accept(schema, Object.fromEntries(safe.map((name) => [name, 'v'])))), names);
});

test('valid input passes unchanged, and whatever passes is valid, by a second validator', () => {
  const key = fc.constantFrom('a', 'b');
  const scalar = fc.constantFrom(0, 1, 2.5, '1', 'a', 'A', 'true', true, null);
  const { schema, value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
    branches: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }),
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        {},
        { type: 'string' },
        { type: 'integer', minimum: 1 },
        { type: ['number', 'null'] },
        { type: 'boolean' },
        { enum: ['a', 1] },
      ),
      fc.record({ items: tie('schema'), uniqueItems: fc.boolean(), minItems: fc.nat(1) }),
      fc.record({
        properties: fc.dictionary(key, tie('schema')),
        required: fc.uniqueArray(key),
        additionalProperties: fc.boolean(),
      }),
      fc.record({ anyOf: tie('branches') }),
      fc.record({ oneOf: tie('branches') }),
      fc.record({ allOf: tie('branches') }),
      fc.record({ not: tie('schema') }),
    ),
  }));
  const ajv = new Ajv({ strict: false });
  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 20, maxLength: 20 }), (node, values) => {
      const isValid = ajv.compile(JSON.parse(JSON.stringify(node)));
      for (const x of values) {
        const passes = !Object.keys(issuesOf(object({ x: node }, { required: ['x'] }), { x })).length;
        if (isValid(x)) assert.deepEqual(acceptValue(node, x), x);
        else if (passes) assert.ok(isValid(acceptValue(node, x)), JSON.stringify(x));
      }
    }),
    { seed: 2027, numRuns: 300 },
  );
});
