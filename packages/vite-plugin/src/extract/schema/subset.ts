import type { JsonSchema } from '../../../../runtime/src/types.js';
import type { Direction } from '../types/shape.js';

/** Marks the schema of a Date on its way through the formatter. */
export const DATE_MARK = 'x-date';

export interface Converted {
  schema: JsonSchema;
  /** The JSON Pointer of each schema within it that stands for a Date. */
  dates: string[];
}

/** Turns the formatter's draft-07 into the part of 2020-12 that model APIs take. The result shares nothing. */
export function toSubset(draft7: JsonSchema, direction: Direction): Converted {
  const dates: string[] = [];

  const convertAll = (schemas: Record<string, JsonSchema>, at: string): Record<string, JsonSchema> =>
    Object.fromEntries(
      Object.entries(schemas).map(([key, schema]) => [
        key,
        convert(schema, `${at}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`),
      ]),
    );

  const convert = (source: JsonSchema, at: string): JsonSchema => {
    const schema: JsonSchema = {};
    for (const key in source) {
      const value = source[key];
      if (value === undefined) continue;
      if (key === DATE_MARK) dates.push(at);
      else if (key === 'const') schema.enum = [value];
      else if (key === '$ref') schema.$ref = source.$ref!.replace('#/definitions/', '#/$defs/');
      else if (key === 'anyOf')
        schema.anyOf = source.anyOf!.map((one, index) => convert(one, `${at}/anyOf/${index}`));
      else if (MAPS.has(key)) schema[key] = convertAll(value as Record<string, JsonSchema>, `${at}/${key}`);
      else if (key === 'items' && Array.isArray(value)) {
        schema.prefixItems = value.map((one, index) => convert(one, `${at}/prefixItems/${index}`));
      } else if (key === 'additionalItems') schema.items = convert(value as JsonSchema, `${at}/items`);
      else if (SINGLE.has(key) && typeof value === 'object')
        schema[key] = convert(value as JsonSchema, `${at}/${key}`);
      else schema[key] = typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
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

  return { schema: convert(draft7, ''), dates };
}

const MAPS = new Set(['properties', 'patternProperties', '$defs']);
const SINGLE = new Set(['items', 'additionalProperties', 'propertyNames']);
