// `register` loads this file only for a library's schema, a union at the root, or an output schema.
import { DATE_MARK, jsonSchemaOf } from '../standard/json-schema.js';
import { parseInput } from '../standard/parse-input.js';
import { mapParts, portable } from '../standard/portable.js';
import { isStandardSchema, type StandardSchema } from '../standard/standard-schema.js';
import type { Tool } from '../tool.js';
import type { Input, JsonSchema } from '../types.js';
import { flatRoot, withoutUnusedDefinitions } from './flat-root.js';
import { replySchema } from './reply-schema.js';

export interface Adapted extends Pick<Tool, 'inputSchema' | 'checkedSchema' | 'outputSchema'> {
  /** Converts input that has passed `checkedSchema` into the value that `execute` receives. */
  parse?(input: Input): Promise<Input>;
}

const STRUCTURE = [
  'type',
  'enum',
  'properties',
  'patternProperties',
  'additionalProperties',
  'required',
  'items',
  'prefixItems',
  'anyOf',
  'allOf',
  '$ref',
  '$defs',
];

export function adapt(input?: object, output?: object): Adapted {
  const result = isStandardSchema(output) ? jsonSchemaOf(output, 'output') : output;
  return {
    ...(input &&
      (isStandardSchema(input)
        ? fromLibrary(input)
        : withFlatRoot(input as JsonSchema, input as JsonSchema))),
    outputSchema: result && replySchema(asResult(result as JsonSchema)),
  };
}

function fromLibrary(schema: StandardSchema): Adapted {
  const { schema: published, conversions } = portable(jsonSchemaOf(schema, 'input'), 'Item');
  const branches = published.anyOf ?? published.allOf ?? [published];
  if (!branches.every(({ type, $ref }) => $ref || type === 'object'))
    throw new Error('its inputSchema must take an object. Put each value in one, as z.object({ … }) does.');
  const structure = structureOf(published);
  return {
    ...withFlatRoot(published, structure),
    parse: (input) => parseInput(input, structure, conversions, [{ pointer: '', schema }]),
  };
}

/** Keeps only a schema's structure. The library checks the rest, as it may trim or default a value before it does. */
function structureOf(schema: JsonSchema): JsonSchema {
  const kept = Object.fromEntries(Object.entries(schema).filter(([key]) => STRUCTURE.includes(key)));
  const required = schema.required?.filter((name) => schema.properties?.[name]?.default === undefined);
  return mapParts({ ...kept, ...(required && { required }) }, structureOf);
}

function withFlatRoot(published: JsonSchema, checked: JsonSchema): Adapted {
  const inputSchema = withoutUnusedDefinitions({ type: 'object', ...flatRoot(published) });
  // The two schemas list the same properties in the same order, so that they get the same safe names.
  const listed = Object.keys(inputSchema.properties ?? {}).map((name) => [
    name,
    checked.properties?.[name] ?? {},
  ]);
  return {
    inputSchema,
    checkedSchema: listed.length ? { ...checked, properties: Object.fromEntries(listed) } : checked,
  };
}

/** Rewrites a schema's references for its new place under the reply's `result`, because they start from the root. */
function asResult(schema: JsonSchema): JsonSchema {
  return JSON.parse(
    JSON.stringify({ ...schema, $schema: undefined, $id: undefined }),
    (key, value: unknown) => {
      if (key === DATE_MARK) return undefined;
      return key === '$ref' && typeof value === 'string'
        ? value.replace(/^#(?=\/|$)/, '#/properties/result')
        : value;
    },
  );
}
