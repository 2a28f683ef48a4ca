import { toStandardJsonSchema } from '@valibot/to-json-schema';
import type { JsonSchema } from '../types.js';
import type { StandardSchema } from './standard-schema.js';

/** The keyword that marks a string schema whose library expects a `Date`. */
export const DATE_MARK = 'x-date';

const DATE = { type: 'string', format: 'date-time', [DATE_MARK]: true };

/** These options make each library skip the rules that JSON Schema cannot express. The library still checks them. */
const LIBRARY_OPTIONS: Record<string, Record<string, unknown>> = {
  zod: {
    unrepresentable: 'any',
    override(node: { zodSchema: { _zod: { def: { type: string } } }; jsonSchema: JsonSchema }): void {
      if (node.zodSchema._zod.def.type === 'date') Object.assign(node.jsonSchema, DATE);
    },
  },
  valibot: {
    errorMode: 'ignore',
    overrideSchema(node: {
      valibotSchema: { type: string };
      jsonSchema: JsonSchema;
    }): JsonSchema | undefined {
      if (node.valibotSchema.type === 'loose_object')
        return { ...node.jsonSchema, additionalProperties: true };
      return node.valibotSchema.type === 'date' ? { ...node.jsonSchema, ...DATE } : undefined;
    },
  },
  arktype: {
    fallback: { date: () => DATE, default: ({ base }: { base: JsonSchema }) => base },
  },
};

/** Has a library write the JSON Schema of its schema's input or output. Throws if it cannot. */
export function jsonSchemaOf(schema: StandardSchema, side: 'input' | 'output'): JsonSchema {
  const { vendor, jsonSchema } = schema['~standard'];
  // valibot keeps its JSON Schema interface in a package of its own.
  const converter =
    jsonSchema ?? (vendor === 'valibot' && toStandardJsonSchema(schema as never)['~standard'].jsonSchema);
  if (!converter)
    throw new Error(
      `this ${vendor} schema has no Standard JSON Schema interface. Use zod 4.2 or later (not zod/mini), valibot or ArkType.`,
    );
  return converter[side]({ target: 'draft-2020-12', libraryOptions: LIBRARY_OPTIONS[vendor] });
}
