import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { type } from 'arktype';
import * as v from 'valibot';
import { z } from 'zod';
import { acceptInput } from '../../../dist/runtime/src/call/input/validator.js';
import { checkTools } from '../../../dist/runtime/src/checks/index.js';
import { adapt } from '../../../dist/runtime/src/definition/adapt.js';
import { describe } from '../../../dist/runtime/src/descriptor.js';
import { object } from '../../support/input.js';

const text = { type: 'string' };
const accepts = (schema, value) => new Ajv({ strict: false, validateFormats: false }).compile(schema)(value);

/** What agents see of a schema that is given to `register`, and what `execute` gets of an input. */
function registered(inputSchema) {
  const { parse = (input) => input, ...tool } = adapt(inputSchema);
  const seen = describe({ name: 'pay_invoice', description: 'Pay one invoice.', ...tool });
  assert.deepEqual(
    checkTools([seen]).filter(({ code }) => code === 'refused-schema'),
    [],
  );
  return { published: seen.inputSchema, take: async (input) => parse(acceptInput(tool, input)) };
}

const LIBRARIES = {
  zod: z.object({
    qty: z.number().int().min(1),
    at: z.date(),
    note: z
      .string()
      .default('a')
      .transform((note) => `${note}!`),
  }),
  valibot: v.object({
    qty: v.pipe(v.number(), v.integer(), v.minValue(1)),
    at: v.date(),
    note: v.pipe(
      v.optional(v.string(), 'a'),
      v.transform((note) => `${note}!`),
    ),
  }),
  arktype: type({
    qty: 'number.integer >= 1',
    at: 'Date',
    note: type('string')
      .pipe((note) => `${note}!`)
      .default('a'),
  }),
};

for (const [name, schema] of Object.entries(LIBRARIES)) {
  test(`register publishes the input side of a ${name} schema, and passes on its output`, async () => {
    const { published, take } = registered(schema);
    assert.deepEqual(published.properties, {
      qty: { type: 'integer', minimum: 1 },
      at: { type: 'string', format: 'date-time' },
      note: { type: 'string', default: 'a' },
    });
    const at = '2027-03-04T05:06:07Z';
    assert.deepEqual(await take({ qty: '2', at }), { qty: 2, at: new Date(at), note: 'a!' });
    await assert.rejects(
      take({ qty: 0, at }),
      ({ code, issues }) => code === 'invalid_input' && issues[0].path === 'qty',
    );
  });
}

test("the JSON Schema that zod writes is used as it is, without zod's transforms", async () => {
  const written = z.toJSONSchema(z.object({ note: z.string().transform((note) => `${note}!`) }), {
    io: 'input',
  });
  assert.deepEqual(await registered(written).take({ note: 'a' }), { note: 'a' });
});

test('a schema of something other than an object is refused with the fix', () => {
  assert.throws(() => adapt(z.string()), /must take an object/);
});

test('a union at the root is published as one object, and still decides what passes', async () => {
  const branch = (kind, key) => object({ kind: { const: kind }, [key]: text }, { required: ['kind', key] });
  const library = (kind, key) => z.object({ kind: z.literal(kind), [key]: z.string() });
  for (const schema of [
    { oneOf: [branch('card', 'last4'), branch('bank', 'iban')] },
    { anyOf: [{ $ref: '#/$defs/Card' }, branch('bank', 'iban')], $defs: { Card: branch('card', 'last4') } },
    z.discriminatedUnion('kind', [library('card', 'last4'), library('bank', 'iban')]),
  ]) {
    const { published, take } = registered(schema);
    assert.deepEqual([published.required, published.properties.kind.enum], [['kind'], ['card', 'bank']]);
    assert.equal(published.description, 'Give (kind = "card", last4) or (kind = "bank", iban).');
    assert.ok(accepts(published, { kind: 'bank', iban: 'KR1' }));
    assert.deepEqual(await take({ kind: 'bank', iban: 'KR1' }), { kind: 'bank', iban: 'KR1' });
    await assert.rejects(take({ kind: 'bank', last4: '1234' }), { code: 'invalid_input' });
  }
});

test('the rules between properties speak of the names that agents see', async () => {
  const properties = { 'user[email]': text, 'user[name]': text };
  const given = { user_email: 'a', user_name: 'b' };
  for (const schema of [
    object(properties, { anyOf: [{ required: ['user[email]', 'user[name]'] }] }),
    { anyOf: [object(properties, { required: ['user[email]', 'user[name]'] })] },
    object(properties, { dependentRequired: { 'user[email]': ['user[name]'] } }),
  ]) {
    const { published, take } = registered(schema);
    assert.deepEqual(
      [given, { user_email: 'a' }].map((input) => accepts(published, input)),
      [true, false],
    );
    assert.deepEqual(await take(given), { 'user[email]': 'a', 'user[name]': 'b' });
    await assert.rejects(take({ user_email: 'a' }), { code: 'invalid_input' });
  }
});

test('an outputSchema describes the whole reply, and its references still hold', () => {
  const Tree = z.object({
    id: z.string(),
    get next() {
      return Tree.optional();
    },
  });
  const written = object(
    { id: { $ref: '#/$defs/Id' }, next: { $ref: '#' } },
    { required: ['id'], $defs: { Id: text } },
  );
  for (const schema of [written, Tree]) {
    const { outputSchema } = adapt(undefined, schema);
    assert.ok(accepts(outputSchema, { ok: true, result: { id: 'a', next: { id: 'b' } } }));
    assert.ok(accepts(outputSchema, { ok: false, error: { code: 'failed', message: 'No.' } }));
    assert.ok(!accepts(outputSchema, { ok: true, result: { id: 'a', next: { id: 1 } } }));
  }
});
