import type { Tool } from '../../tool.js';
import type { Input, JsonSchema } from '../../types.js';
import { isContainer } from '../is-container.js';
import { checkedSchemaOf, underAuthorNames } from './checked-schema.js';

const NOTES = ['title', 'description'];
const PLAIN_ROOT = ['type', 'properties', 'required', 'additionalProperties', ...NOTES];
const PLAIN_PROPERTY = ['type', 'enum', 'default', ...NOTES];

const hasOnly = (node: JsonSchema, keywords: string[]): boolean =>
  Object.keys(node).every((key) => keywords.includes(key));

/**
 * A fast path that skips the validator. It returns the input if the schema has only types and choices, the input
 * fits exactly, and no default is needed. Otherwise it returns nothing.
 */
export function acceptAsGiven(tool: Tool, given: unknown): Input | undefined {
  if (!isContainer(given) || Array.isArray(given)) return undefined;
  const contract = checkedSchemaOf(tool);
  const { properties = {}, required = [] } = contract.schema;
  const has = (key: string): boolean => Object.hasOwn(given, key);
  const isPlain = ([key, node]: [string, JsonSchema]): boolean =>
    hasOnly(node, PLAIN_PROPERTY) && (has(key) || node.default === undefined);
  const isAccepted =
    hasOnly(contract.schema, PLAIN_ROOT) &&
    Object.entries(properties).every(isPlain) &&
    Array.isArray(required) &&
    required.every(has) &&
    Object.entries(given).every(
      ([key, value]) => Object.hasOwn(properties, key) && fits(value, properties[key]!),
    );
  return isAccepted ? underAuthorNames(given as Input, contract) : undefined;
}

function fits(value: unknown, { type, enum: choices }: JsonSchema): boolean {
  if (choices && !choices.includes(value)) return false;
  return type === 'integer' ? Number.isSafeInteger(value) : type === typeof value && type !== 'object';
}
