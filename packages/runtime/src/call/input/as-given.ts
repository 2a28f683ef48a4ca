import type { Tool } from '../../tool.js';
import type { Input, JsonSchema } from '../../types.js';
import { isContainer } from '../is-container.js';
import { contractOf, underAuthorNames } from './contract.js';

const NOTES = ['title', 'description'];
const PLAIN_ROOT = ['type', 'properties', 'required', 'additionalProperties', ...NOTES];
const PLAIN_PROPERTY = ['type', 'enum', 'default', ...NOTES];

const hasOnly = (node: JsonSchema, keywords: string[]): boolean =>
  Object.keys(node).every((key) => keywords.includes(key));

/**
 * The input, if its keys, types and choices fit as they are and there is nothing else to check or fill in.
 * A form's controls hold its defaults and check its other constraints. In any doubt, the validator decides.
 */
export function acceptAsGiven(tool: Tool, given: unknown): Input | undefined {
  if (!isContainer(given) || Array.isArray(given)) return undefined;
  const contract = contractOf(tool);
  const { properties = {}, required = [] } = contract.schema;
  const has = (key: string): boolean => Object.hasOwn(given, key);
  const isPlain = ([key, node]: [string, JsonSchema]): boolean =>
    hasOnly(node, PLAIN_PROPERTY) && (has(key) || node.default === undefined);
  const isAccepted =
    (tool.isForm || (hasOnly(contract.schema, PLAIN_ROOT) && Object.entries(properties).every(isPlain))) &&
    Array.isArray(required) &&
    required.every(has) &&
    Object.entries(given).every(
      ([key, value]) => Object.hasOwn(properties, key) && fits(value, properties[key]!, tool),
    );
  return isAccepted ? underAuthorNames(given as Input, contract) : undefined;
}

function fits(value: unknown, { type, items, uniqueItems, enum: choices }: JsonSchema, tool: Tool): boolean {
  if (Array.isArray(value)) {
    const isDistinct = !uniqueItems || new Set(value).size === value.length;
    return isDistinct && items !== undefined && value.every((item) => fits(item, items, tool));
  }
  if (choices && !choices.includes(value)) return false;
  if (type !== 'integer') return type === typeof value && type !== 'object';
  // A form lists a fraction among its other issues.
  return tool.isForm ? typeof value === 'number' : Number.isSafeInteger(value);
}
