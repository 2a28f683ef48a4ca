// A first guess at a tool's input, so that a newcomer's first call has a chance.
import type { Input, JsonSchema } from '../../../../runtime/src/types.js';

const EXAMPLE_IN_TEXT = /(?:such as|e\.g\.|for example|예:),? ["“'`]?([\p{L}\d-]*[A-Z\d][\p{L}\d-]*)/u;

const MOST_RESULTS = 10;

/** The results of the latest calls, newest first. */
let results: unknown[] = [];

export function rememberResult(result: unknown): void {
  results = [result, ...results].slice(0, MOST_RESULTS);
}

/** Guesses each required property from the schema, or from an earlier result as an agent would chain its calls. */
export function exampleInput({ required = [], properties = {} }: JsonSchema): Input {
  const entries: [string, unknown][] = [];
  for (const name of required) {
    const schema = properties[name] ?? {};
    const choices = choicesOf(schema)?.map(({ value }) => value);
    // An origin and a destination should differ.
    const choice = choices?.find((value) => !entries.some(([, taken]) => taken === value)) ?? choices?.[0];
    const value = stated(schema) ?? choice ?? findIn(results, name) ?? guess(schema);
    if (value !== undefined) entries.push([name, value]);
  }
  return Object.fromEntries(entries);
}

/** The values of a closed list, with what each is called. */
export function choicesOf(schema: JsonSchema): { value: unknown; title?: string }[] | undefined {
  const branches = schema.oneOf ?? schema.anyOf;
  if (branches?.every((branch) => 'const' in branch || branch.enum)) {
    return branches.flatMap((branch) =>
      (branch.enum ?? [branch.const]).map((value) => ({ value, title: branch.title })),
    );
  }
  return (schema.enum ?? (schema.type === 'boolean' ? [true, false] : undefined))?.map((value) => ({
    value,
  }));
}

function stated(schema: JsonSchema): unknown {
  return schema.default ?? (schema.examples as unknown[] | undefined)?.[0];
}

/** Finds the first plain value with this key, at any depth. For a name such as `flightId`, the key `id` counts too. */
function findIn(reply: unknown, name: string): unknown {
  for (const [key, value] of Object.entries(typeof reply === 'object' ? (reply ?? {}) : {})) {
    const isNamed = key === name || (key === 'id' && /(Id|_id)$/.test(name));
    const found = isNamed && typeof value !== 'object' ? value : findIn(value, name);
    if (found !== undefined) return found;
  }
  return undefined;
}

function guess(schema: JsonSchema): unknown {
  const now = new Date();
  // `toISOString` gives the day in Greenwich, so the clock is first shifted to the author's own time zone.
  if (schema.format === 'date')
    return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (schema.format === 'date-time') return now.toISOString();
  if (schema.type === 'number' || schema.type === 'integer') return schema.minimum ?? 1;
  if (schema.type === 'object') return exampleInput(schema);
  if (schema.type === 'array') {
    return Object.values(exampleInput({ required: ['item'], properties: { item: schema.items ?? {} } }));
  }
  return schema.description?.match(EXAMPLE_IN_TEXT)?.[1];
}
