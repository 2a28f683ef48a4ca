import { invalidInput } from '../call/input/invalid-input.js';
import type { Input, JsonSchema } from '../types.js';

const DAY = /^\d{4}-\d\d-\d\d$/;
const MOMENT = /^(\d{4}-\d\d-\d\d)[t\s](\d\d:\d\d):(\d\d)(\.\d+)?(?:z|([+-]\d\d):?(\d\d)?)$/i;
const MISFIT = Symbol();

/** The kinds of value that JSON carries as text and that the function takes as objects. */
export type Conversion = 'date' | 'url';

/** Maps the JSON Pointer of a part of the input schema to the conversion that the part needs. */
export type Conversions = Record<string, Conversion>;

/** Receives each converted value with the schema that it fits, and returns the value to use instead. */
export type Visitor = (value: unknown, schema: JsonSchema) => unknown;

/**
 * A copy of valid input with a Date or a URL in place of the text that stands for one. In a union, the first
 * alternative whose structure fits decides, so `{ kind: 'note', at: string }` keeps its text.
 */
export function convertInput(
  input: Input,
  root: JsonSchema,
  conversions: Conversions = {},
  visit: Visitor = (value) => value,
): Input {
  const kinds = new Map(
    Object.entries(conversions).map(([pointer, kind]) => [resolvePointer(root, pointer), kind]),
  );
  // The alternatives of a recursive union share their subtrees, which must be visited only once.
  const visited = new Map<JsonSchema, Map<unknown, unknown>>();

  const revive = (value: unknown, schema: JsonSchema | boolean = true): unknown => {
    if (typeof schema === 'boolean') return schema ? value : MISFIT;
    const converted = convert(value, schema);
    return converted === MISFIT ? MISFIT : visit(converted, schema);
  };

  const convert = (value: unknown, schema: JsonSchema): unknown => {
    if (kinds.get(schema) === 'date') return toDate(value, schema.format === 'date');
    if (kinds.get(schema) === 'url')
      return typeof value === 'string' && URL.canParse(value) ? new URL(value) : MISFIT;
    if (schema.$ref) {
      const target = resolvePointer(root, schema.$ref);
      const known = visited.get(target) ?? new Map();
      visited.set(target, known);
      if (!known.has(value)) known.set(value, revive(value, target));
      return known.get(value);
    }
    for (const branch of schema.anyOf ?? []) {
      const revived = revive(value, branch);
      if (revived !== MISFIT) return revived;
    }
    if (schema.anyOf || !fits(value, schema)) return MISFIT;
    if (typeof value !== 'object' || !value) return value;

    const entries = Object.entries(value).map(
      ([key, item]) => [key, revive(item, schemaAt(schema, key))] as const,
    );
    if (entries.some(([, item]) => item === MISFIT)) return MISFIT;
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };

  const whole = root.anyOf && revive(input, { anyOf: root.anyOf });
  if (whole && whole !== MISFIT) return whole as Input;
  const entries = Object.entries(input).map(([name, value]) => {
    const revived = revive(value, schemaAt(root, name));
    if (revived !== MISFIT) return [name, revived];
    const message = 'Expected each date as YYYY-MM-DDTHH:MM:SSZ, with a time zone, and each URL in full.';
    throw invalidInput([{ path: name, message }]);
  });
  return Object.fromEntries(entries);
}

export function pointerStep(key: string): string {
  return key.replaceAll('~', '~0').replaceAll('/', '~1');
}

export function resolvePointer(root: JsonSchema, pointer: string): JsonSchema {
  const keys = pointer.split('/').slice(1);
  return keys.reduce(
    (schema, key) => schema[key.replaceAll('~1', '/').replaceAll('~0', '~')] as JsonSchema,
    root,
  );
}

function schemaAt(schema: JsonSchema, key: string): JsonSchema | boolean | undefined {
  if (schema.items) return schema.prefixItems?.[Number(key)] ?? schema.items;
  if (Object.hasOwn(schema.properties ?? {}, key)) return schema.properties![key];
  const patterned = Object.entries(schema.patternProperties ?? {}).find(([pattern]) => matches(key, pattern));
  return patterned?.[1] ?? schema.additionalProperties;
}

/** Whether a value has the structure of this alternative. The validator has already checked all other constraints. */
function fits(value: unknown, schema: JsonSchema): boolean {
  const type = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
  const types = [schema.type ?? type].flat().map((name) => (name === 'integer' ? 'number' : name));
  if (!types.includes(type) || (schema.enum && typeof value !== 'object' && !schema.enum.includes(value)))
    return false;
  if (typeof value === 'string') return !schema.pattern || matches(value, schema.pattern as string);
  if (Array.isArray(value))
    return !(value.length < Number(schema.minItems) || value.length > Number(schema.maxItems));
  return type !== 'object' || (schema.required ?? []).every((key) => Object.hasOwn(value as object, key));
}

function matches(text: string, pattern: string): boolean {
  return new RegExp(pattern, 'u').test(text);
}

/** RFC 3339 allows more spellings than `Date` must parse, and a leap second. */
function toDate(value: unknown, isDay: boolean): Date | symbol {
  if (typeof value !== 'string') return MISFIT;
  let time = isDay && DAY.test(value) ? Date.parse(value) : NaN;
  const [, day, minute, second, fraction = '', hours = '+00', minutes = '00'] = MOMENT.exec(value) ?? [];
  if (day && !isDay) {
    const milliseconds = Number(fraction.slice(1, 4).padEnd(3, '0'));
    time = Date.parse(`${day}T${minute}:00${hours}:${minutes}`) + Number(second) * 1000 + milliseconds;
  }
  return Number.isNaN(time) ? MISFIT : new Date(time);
}
