import { NO_INPUT } from '../../descriptor.js';
import { safeNames, withSafeNames } from '../../property-names.js';
import type { Tool } from '../../tool.js';
import type { Input, JsonSchema } from '../../types.js';

/** The schema that calls are checked against, with a map from its safe property names back to the author's. */
export interface CheckedSchema {
  schema: JsonSchema;
  authorNames: Map<string, string>;
}

const cache = new WeakMap<JsonSchema, CheckedSchema>();

export function checkedSchemaOf(tool: Tool): CheckedSchema {
  const declared = tool.checkedSchema ?? tool.inputSchema ?? NO_INPUT;
  let contract = cache.get(declared);
  if (!contract) {
    const renamed = safeNames(declared);
    const authorNames = new Map([...renamed].map(([name, safe]) => [safe, name]));
    cache.set(declared, (contract = { schema: withSafeNames(declared), authorNames }));
  }
  return contract;
}

export function underAuthorNames(input: Input, { authorNames }: CheckedSchema): Input {
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [authorNames.get(name) ?? name, value]),
  );
}
