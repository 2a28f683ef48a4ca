// Random TypeScript types, each with its own idea of which JSON values it holds and of what the function receives.
import fc from 'fast-check';

const MOMENT = '2027-03-04T05:06:07.000Z';
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const same = (value) => value;

/** `write(declare)` gives the source. `declare(make)` adds a named declaration to the file, and returns its name. */
const leaf = (source, holds, ...values) => ({
  write: () => source,
  holds,
  values: fc.constantFrom(...values),
  revive: same,
});
const tagged = (tags, type, holds, ...values) => ({
  ...leaf('', holds, ...values),
  write: (declare) => declare((name) => `/** ${tags} */\ntype ${name} = ${type};`),
});
const isText = (value) => typeof value === 'string';

const LEAVES = [
  leaf('string', isText, '', 'text'),
  leaf('number', (value) => typeof value === 'number', 0, -1.5),
  leaf('boolean', (value) => typeof value === 'boolean', true, false),
  leaf('null', (value) => value === null, null),
  leaf("'b' | 'a' | 7", (value) => ['b', 'a', 7].includes(value), 'a', 'b', 7),
  leaf('`id-${number}`', (value) => isText(value) && /^id-\d+$/.test(value), 'id-12'),
  leaf("string & { __brand: 'x' }", isText, 'branded'),
  tagged('@integer @minimum 2', 'number', (value) => Number.isInteger(value) && value >= 2, 2, 9),
  tagged('@pattern ^[A-Z]{3}$', 'string', (value) => isText(value) && /^[A-Z]{3}$/.test(value), 'ICN'),
];
// Formats only annotate, so to the schema a Date is any string.
const DATE = { ...leaf('Date', isText, MOMENT), revive: (value) => new Date(value) };

const array = (item, spelling) => ({
  write: (declare) => spelling.replace('T', () => `(${item.write(declare)})`),
  holds: (value) => Array.isArray(value) && value.every(item.holds),
  values: fc.array(item.values, { maxLength: 2 }),
  revive: (value) => value.map(item.revive),
});

const tuple = (first, second) => ({
  write: (declare) => `[${first.write(declare)}, (${second.write(declare)})?]`,
  holds: (value) =>
    Array.isArray(value) &&
    [1, 2].includes(value.length) &&
    value.every((item, at) => [first, second][at].holds(item)),
  values: fc.oneof(fc.tuple(first.values), fc.tuple(first.values, second.values)),
  revive: (value) => value.map((item, at) => [first, second][at].revive(item)),
});

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, item]) => [key, map(item, key)]));

const record = (item, spelling) => ({
  write: (declare) => spelling.replace('T', () => item.write(declare)),
  holds: (value) => isObject(value) && Object.values(value).every(item.holds),
  values: fc.dictionary(fc.constantFrom('p', 'q'), item.values, { noNullPrototype: true }),
  revive: (value) => mapValues(value, item.revive),
});

const objectOf = (fields, required, write) => ({
  write,
  holds: (value) =>
    isObject(value) &&
    required.every((key) => key in value) &&
    Object.entries(value).every(([key, item]) => fields[key]?.holds(item)),
  values: fc.record(
    mapValues(fields, ({ values }) => values),
    { requiredKeys: required, noNullPrototype: true },
  ),
  revive: (value) => mapValues(value, (item, key) => fields[key].revive(item)),
});

/** Ways to write `{ a: A; b?: B }`. */
const OBJECTS = [
  (a, b) => `{ a: ${a}; b?: ${b} }`,
  (a, b, declare) => declare((name) => `interface ${name} { a: ${a}; b?: ${b} }`),
  (a, b, declare) =>
    declare(
      (name) => `interface ${name}Base<T> { a: T }\ninterface ${name} extends ${name}Base<${a}> { b?: ${b} }`,
    ),
  (a, b, declare) => `${declare((name) => `type ${name}<A, B> = { a: A; b?: B };`)}<${a}, ${b}>`,
  (a, b) => `{ a: ${a} } & Partial<{ b: ${b} }>`,
  (a, b) => `Omit<{ a: ${a}; b?: ${b}; c: File }, 'c'>`,
  (a, b) => `Required<Pick<{ a?: ${a}; c: 1 }, 'a'>> & { b?: ${b} }`,
  (a, b) => `Record<'a', ${a}> & Partial<Record<'b', ${b}>>`,
  (a, b) => `Copy<{ a: ${a}; b?: ${b} }>`,
];
const object = (a, b, spell) =>
  objectOf({ a, b }, ['a'], (declare) => spell(a.write(declare), b.write(declare), declare));

const variants = (...items) => {
  const options = items.map((item, kind) =>
    objectOf(
      { kind: leaf('', (value) => value === kind, kind), item },
      ['kind', 'item'],
      (declare) => `{ kind: ${kind}; item: ${item.write(declare)} }`,
    ),
  );
  return {
    write: (declare) => options.map((option) => option.write(declare)).join(' | '),
    holds: (value) => options.some((option) => option.holds(value)),
    values: fc.oneof(...options.map(({ values }) => values)),
    revive: (value) => options[value.kind].revive(value),
  };
};

const nullable = (item) => ({
  write: (declare) => `${item.write(declare)} | null`,
  holds: (value) => value === null || item.holds(value),
  values: fc.oneof(item.values, fc.constant(null)),
  revive: (value) => (value === null ? null : item.revive(value)),
});

const tree = (item) => {
  const self = { holds: (value) => node.holds(value), revive: (value) => node.revive(value) };
  const kids = array({ ...self, values: fc.record({ item: item.values }, { noNullPrototype: true }) });
  const node = objectOf({ item, kids }, ['item'], (declare) => `Tree<${item.write(declare)}>`);
  return node;
};

/** Ways to write `T` itself. */
const DETOURS = [
  (type, declare) => declare((name) => `type ${name} = ${type};`),
  (type) => `{ only: ${type} }['only']`,
  (type) => `(${type})[][number]`,
  (type) => `Same<${type}>`,
  (type) => `Awaited<Promise<${type}>>`,
  (type) => `('yes' extends string ? ${type} : never)`,
];
const detour = (item, spell) => ({ ...item, write: (declare) => spell(item.write(declare), declare) });

export const PRELUDE = `
type Same<T> = T;
type Copy<T> = { [K in keyof T]: T[K] };
interface Tree<T> { item: T; kids?: Tree<T>[] }
`;

export const { type: types } = fc.letrec((tie) => {
  const of = (make, ...parts) => fc.tuple(...parts).map((given) => make(...given));
  const type = tie('type');
  return {
    type: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.constantFrom(...LEAVES, DATE, DATE),
      of(array, type, fc.constantFrom('T[]', 'Array<T>', 'readonly T[]')),
      of(tuple, type, type),
      of(record, type, fc.constantFrom('Record<string, T>', '{ [key: string]: T }')),
      { weight: 3, arbitrary: of(object, type, type, fc.constantFrom(...OBJECTS)) },
      of(variants, type, type),
      of(nullable, type),
      of(tree, type),
      { weight: 2, arbitrary: of(detour, type, fc.constantFrom(...DETOURS)) },
    ),
  };
});

const STRANGERS = [null, true, 1, 2.5, 'icn', [], {}];

/** Each value that differs from `value` in one place. */
export function* neighboursOf(value) {
  yield* STRANGERS;
  if (Array.isArray(value)) {
    yield [...value, ...value, 1];
    for (const [at, item] of value.entries())
      for (const other of neighboursOf(item)) yield value.with(at, other);
  } else if (isObject(value)) {
    yield { ...value, extra: 1 };
    for (const [key, item] of Object.entries(value)) {
      yield Object.fromEntries(Object.entries(value).filter(([other]) => other !== key));
      for (const other of neighboursOf(item)) yield { ...value, [key]: other };
    }
  }
}
