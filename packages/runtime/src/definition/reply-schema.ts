import type { JsonSchema } from '../types.js';

const TEXT = { type: 'string' };

/** Builds the schema of a whole reply around the schema of the function's value. */
export function replySchema(result?: JsonSchema): JsonSchema {
  return {
    type: 'object',
    properties: {
      ok: { type: 'boolean' },
      ...(result && { result }),
      navigatingTo: TEXT,
      error: { type: 'object', properties: { code: TEXT, message: TEXT } },
    },
    required: ['ok'],
  };
}
