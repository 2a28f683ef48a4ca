import { type Conversion, pointerStep } from '../../../../runtime/src/typed/conversions.js';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import type { SchemaUse } from '../contract.js';
import type { Direction } from '../types/shape.js';

/** Marks, on their way through the formatter, the schemas of values that the runtime converts or parses. */
export const CONVERSION_MARK = 'x-conversion';
export const SCHEMA_MARK = 'x-schema';

export interface Converted {
  schema: JsonSchema;
  /** Each mark that it had, with the JSON Pointer of the part that had it. */
  marks: { pointer: string; conversion?: Conversion; use?: Omit<SchemaUse, 'pointer'> }[];
}

export type SchemaMap = Record<string, JsonSchema>;

/**
 * Turns the formatter's draft-07 into the part of 2020-12 that model APIs take. The `properties` of a type that
 * tools have in common are converted once and kept in `known`, so the result must not be changed below its root.
 */
export function toSubset(
  draft7: JsonSchema,
  direction: Direction,
  known: Map<SchemaMap, SchemaMap>,
): Converted {
  const marks: Converted['marks'] = [];

  const convertAll = (schemas: SchemaMap, at: string): SchemaMap => {
    if (known.has(schemas)) return known.get(schemas)!;
    const before = marks.length;
    const converted = { ...schemas };
    for (const key in schemas) converted[key] = convert(schemas[key]!, `${at}/${pointerStep(key)}`);
    // A mark's pointer differs with each use, and `$defs` may still be growing.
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
      else if (MAPS.has(key)) schema[key] = convertAll(value as SchemaMap, `${at}/${key}`);
      else if (key === 'items' && Array.isArray(value)) {
        schema.prefixItems = value.map((one, index) => convert(one, `${at}/prefixItems/${index}`));
      } else if (key === 'additionalItems') schema.items = convert(value as JsonSchema, `${at}/items`);
      else if (SINGLE.has(key) && typeof value === 'object')
        schema[key] = convert(value as JsonSchema, `${at}/${key}`);
      else schema[key] = value;
    }
    if (schema.type === 'array' && !schema.items) {
      // `maxItems` already ends the tuple. This is for the APIs that know only `items`.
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

const MAPS = new Set(['properties', 'patternProperties', '$defs']);
const SINGLE = new Set(['items', 'additionalProperties', 'propertyNames']);
