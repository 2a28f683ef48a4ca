import type { Tool } from '../../tool.js';
import type { Input, JsonSchema } from '../../types.js';
import { compile, type Compiled } from './compile.js';
import { conform } from './conform.js';
import { checkedSchemaOf, underAuthorNames } from './checked-schema.js';
import { invalidInput } from './invalid-input.js';

const compiled = new WeakMap<JsonSchema, Compiled>();

/** Normalises and validates an agent's input, and returns it under the author's own property names. */
export function acceptInput(tool: Tool, given: unknown): Input {
  const contract = checkedSchemaOf(tool);
  if (!compiled.has(contract.schema)) compiled.set(contract.schema, compile(contract.schema));
  const { schema, keywords } = compiled.get(contract.schema)!;
  const { value, issues } = conform(given, schema, keywords);
  if (issues.length) throw invalidInput(issues);
  return underAuthorNames(value as Input, contract);
}
