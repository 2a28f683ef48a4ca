import { type Conversion, pointerStep } from '../../../../runtime/src/typed/conversions.js';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import type { SchemaUse } from '../contract.js';
import type { Direction } from '../types/shape.js';

/**
 * These temporary keywords mark the values that the runtime must convert, such as a Date, or parse with a
 * Standard Schema. They pass through the formatter, and `toPublishedSubset` replaces them with JSON Pointers.
 */
export const CONVERSION_MARK = 'x-conversion';
export const SCHEMA_MARK = 'x-schema';

const HOLDS_SCHEMA_MAP = new Set(['properties', 'patternProperties', '$defs']);
const HOLDS_ONE_SCHEMA = new Set(['items', 'additionalProperties', 'propertyNames']);

export interface MarkedSchema {
  schema: JsonSchema;
  /** The marks that were removed from the schema, each with the JSON Pointer of the part that had it. */
  marks: { pointer: string; conversion?: Conversion; use?: Omit<SchemaUse, 'pointer'> }[];
}

export type SchemaMap = Record<string, JsonSchema>;

/**
 * Turns the formatter's draft-07 into the subset of JSON Schema 2020-12 that language model APIs accept. The
 * `properties` of a type that tools share are converted once and kept in `known`, so only the result's root
 * may be changed.
 */
export function toPublishedSubset(
  draft7: JsonSchema,
  direction: Direction,
  known: Map<SchemaMap, SchemaMap>,
): MarkedSchema {
  const marks: MarkedSchema['marks'] = [];

  const convertAll = (schemas: SchemaMap, at: string): SchemaMap => {
    if (known.has(schemas)) return known.get(schemas)!;
    const before = marks.length;
    const converted = { ...schemas };
    for (const key in schemas) converted[key] = convert(schemas[key]!, `${at}/${pointerStep(key)}`);
    // A part with marks is not cached, as their pointers differ with each use. Nor is `$defs`, which may
    // still grow.
    if (marks.length === before && at.endsWith('/properties')) known.set(schemas, converted);
    return converted;
  };

  const convert = (source: JsonSchema, at: string): JsonSchema => {
    const schema: JsonSchema = {};
    for (const key in source) {
      const value = source[key];
      if (value === undefined) continue;
      if (key === CONVERSION_MARK) marks.push({ pointer: at, conversion: value as Conversion });
      else if (key === SCHEMA_MARK) marks.push({ pointer: at, use: value as SchemaUse });
      else if (key === 'const') schema.enum = [value];
      else if (key === '$ref') schema.$ref = source.$ref!.replace('#/definitions/', '#/$defs/');
      else if (key === 'anyOf')
        schema.anyOf = source.anyOf!.map((one, index) => convert(one, `${at}/anyOf/${index}`));
      else if (HOLDS_SCHEMA_MAP.has(key)) schema[key] = convertAll(value as SchemaMap, `${at}/${key}`);
      else if (key === 'items' && Array.isArray(value)) {
        schema.prefixItems = value.map((one, index) => convert(one, `${at}/prefixItems/${index}`));
      } else if (key === 'additionalItems') schema.items = convert(value as JsonSchema, `${at}/items`);
      else if (HOLDS_ONE_SCHEMA.has(key) && typeof value === 'object')
        schema[key] = convert(value as JsonSchema, `${at}/${key}`);
      else schema[key] = value;
    }
    if (schema.type === 'array' && !schema.items) {
      // `maxItems` already ends a tuple. `items` is added for the APIs that require it on every array.
      const kinds = new Set(schema.prefixItems?.map(({ type }) => type));
      const isPlain = [...kinds].every((type) => typeof type === 'string' && type !== 'array');
      const types = [...kinds].map((type) => ({ type }));
      schema.items =
        direction === 'input' && isPlain && types.length ? (types[1] ? { anyOf: types } : types[0]) : {};
    }
    if (schema.minItems === 0) delete schema.minItems;
    return schema;
  };

  return { schema: convert(draft7, ''), marks };
}
