import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { z } from 'zod';
import { unicodePattern } from '../../../../dist/runtime/src/call/input/pattern.js';
import { accept, acceptValue, issuesOf, object } from '../../../support/input.js';

const text = { type: 'string' };
const isRefused = (schema, x) =>
  Object.keys(issuesOf(object({ x: schema }, { required: ['x'] }), { x })).length > 0;

test('older drafts, OpenAPI and everyday patterns mean what their authors intend', () => {
  for (const [schema, good, bad] of [
    [{ ...text, pattern: '^\\d{3}\\-\\d{4}$' }, '123-4567', '1234567'],
    [{ ...text, pattern: '^[\\w-.]+\\@\\p{L}+$' }, 'a-b.c@서울', 'a,b@c'],
    [{ patternProperties: { '^x\\-': text }, additionalProperties: false }, { 'x-a': 'b' }, { a: 'b' }],
    [{ ...text, nullable: true }, null, []],
    [{ type: 'number', minimum: 0, exclusiveMinimum: true }, 0.5, 0],
    [{ type: 'number', maximum: 5, exclusiveMaximum: false }, 5, 6],
    [object({ a: { ...text, required: true } }, { required: true }), { a: 'b' }, {}],
    [{ items: [{ type: 'number' }, text], additionalItems: false }, [1, 'a'], [1, 'a', 2]],
    [object({ a: { example: { id: '1' } }, b: { example: { id: '1' } }, id: text }), { id: 'a' }, { id: [] }],
    [{ ...text, format: 'uri' }, 'https://shop.test/서울?tags[]=a', 'https://shop.test/a b'],
    [{ ...text, format: 'url' }, 'http://localhost:5173/', 'javascript:void(0)'],
    [{ ...text, format: 'url' }, `https://${'a'.repeat(99)}_`, `https://${'a'.repeat(99)} x`],
    [{ type: 'integer' }, 2 ** 53 - 1, 2 ** 53],
  ]) {
    assert.deepEqual(acceptValue(schema, good), good);
    assert.ok(isRefused(schema, bad), JSON.stringify([schema, bad]));
  }
});

test('a mended pattern matches what the pattern matches without the u flag', () => {
  const piece = fc.constantFrom(
    ...String.raw`a - \- \_ \: \d \. { } ] a{2} [\w-.] [+-\d] [a\-c] [\_-a] [\w-\d] [\d\-z] [\^\#] [\\-a]`.split(
      ' ',
    ),
  );
  const sample = fc.string({ unit: fc.constantFrom(...'ab-_:1.{}]+,^#\\`'), maxLength: 3 });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 3 }), fc.array(sample, { minLength: 50 }), (pieces, samples) => {
      const pattern = pieces.join('');
      const mended = new RegExp(unicodePattern(pattern), 'u');
      for (const value of samples) assert.equal(mended.test(value), new RegExp(pattern).test(value));
    }),
    { seed: 2027, numRuns: 500 },
  );
});

test("each of zod's targets gives the value that zod itself gives", () => {
  const schema = z.object({
    note: z.string().nullable(),
    address: z.object({ zip: z.string().regex(new RegExp('^\\d+\\-\\d+$')) }).nullish(),
    price: z.number().positive(),
    qty: z.number().default(3).meta({ id: 'Quantity' }),
  });
  for (const target of ['draft-2020-12', 'draft-7', 'draft-4', 'openapi-3.0']) {
    for (const address of [null, { zip: '1-2' }]) {
      const input = { note: null, address, price: 0.5 };
      assert.deepEqual(accept(z.toJSONSchema(schema, { target, io: 'input' }), input), schema.parse(input));
    }
  }
});

test('a top-level key is known if any part of the schema names it, and refused otherwise', () => {
  for (const more of [
    { required: ['b'] },
    { anyOf: [{ required: ['b'] }] },
    { allOf: [{ $ref: '#/definitions/b' }], definitions: { b: object({ b: text }) } },
    { dependencies: { a: ['b'] } },
    { if: { required: ['a'] }, else: object({ b: text }) },
  ]) {
    const schema = object({ a: text }, more);
    assert.deepEqual(accept(schema, { a: '1', b: '2' }), { a: '1', b: '2' });
    assert.deepEqual(Object.keys(issuesOf(schema, { a: '1', b: '2', c: '3' })), ['c']);
  }
});

test('rules between properties hold under their safe names', () => {
  const properties = { 'user[email]': text, 'user[phone]': text, 이름: text };
  const schema = object(properties, {
    anyOf: [{ required: ['user[email]'] }, { required: ['user[phone]'] }],
    dependentRequired: { 'user[phone]': ['이름'] },
  });
  assert.deepEqual(accept(schema, { user_email: 'a' }), { 'user[email]': 'a' });
  assert.deepEqual(accept(schema, { user_phone: '1', field_1: '김' }), { 'user[phone]': '1', 이름: '김' });
  assert.match(issuesOf(schema, { user_phone: '1' })[''], /field_1/);
  assert.match(issuesOf(schema, { 'user[email]': [] })['user[email]'], /Unknown key/);
});

test('null for an optional field does not count as that field in "one of these"', () => {
  const schema = object(
    { email: text, phone: text },
    { oneOf: [{ required: ['email'] }, { required: ['phone'] }] },
  );
  assert.deepEqual(accept(schema, { email: 'a', phone: null }), { email: 'a' });
  assert.match(issuesOf(schema, { phone: null })[''], /"email".*"phone"/);
});

test('parts of a schema that recur into the same child are checked at the depth limit', () => {
  const part = (more) => object({ child: { $ref: '#' }, ...more });
  const nest = (n, more) =>
    Array.from({ length: 63 }).reduce((child) => ({ child, ...more }), { n, ...more });
  const own = { n: { type: 'integer' }, size: { default: 1 } };
  for (const schema of [
    { allOf: [part(), part(own)] },
    { ...part(own), oneOf: [part(), { required: ['x'] }] },
  ]) {
    assert.deepEqual(accept(schema, nest('1')), nest(1, { size: 1 }));
    assert.ok(issuesOf(schema, nest('one'))[`${'child.'.repeat(63)}n`]);
  }
});

test('a megabyte of combining marks is refused as a number', () => {
  assert.ok(isRefused({ type: 'number' }, '\u0301\u0316'.repeat(250_000)));
});

test('an object or an array that is sent as JSON text is parsed, where that has one meaning', () => {
  const list = { type: 'array', items: { type: 'integer' } };
  assert.deepEqual(acceptValue(list, ' [1, "2"]'), [1, 2]);
  assert.deepEqual(acceptValue({ anyOf: [object({ list }), { type: 'null' }] }, '{"list":"[1]"}'), {
    list: [1],
  });
  assert.deepEqual(accept(object({ list }), '{"list":[1]}'), { list: [1] });
  for (const schema of [text, {}, { anyOf: [list, text] }, { type: ['array', 'string'] }])
    assert.equal(acceptValue(schema, '[1]'), '[1]');
  assert.deepEqual(Object.keys(issuesOf(object({ list }), { list: '[1.5]' })), ['list.0']);
  for (const wrong of ['[1', '{}', '['.repeat(100) + ']'.repeat(100)])
    assert.deepEqual(Object.keys(issuesOf(object({ list }), { list: wrong })), ['list']);
});
