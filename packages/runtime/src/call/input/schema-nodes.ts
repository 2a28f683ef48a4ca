// These helpers each answer a question about one node of a schema.
import type { Input, JsonSchema } from '../../types.js';

export type SchemaNode = JsonSchema | boolean;

/** Checks one value against one node of a schema, without descending into either. */
export interface Keywords {
  /** The target of a node's `$ref`. */
  follow(node: JsonSchema): SchemaNode;
  /** A message for each of the node's keywords that the value breaks. */
  check(value: unknown, node: JsonSchema): string[];
}

/** The keywords that lead into an object or an array. */
export const CONTAINER_KEYWORDS: string[] = [
  'properties',
  'patternProperties',
  'additionalProperties',
  'required',
  'items',
  'prefixItems',
  'uniqueItems',
];

/** The keywords that apply further schemas to the same value. */
export const COMBINATORS: string[] = ['$ref', 'anyOf', 'oneOf', 'allOf'];

const ANNOTATIONS = ['title', 'description', 'default', 'examples'];

/** Whether a node only combines other schemas. Those check the value's children, so this node need not. */
export function onlyPointsElsewhere(node: JsonSchema): boolean {
  return (
    COMBINATORS.some((keyword) => keyword in node) && !CONTAINER_KEYWORDS.some((keyword) => keyword in node)
  );
}

/** Whether more than one schema constrains the same value. */
export function hasSeveralParts(node: JsonSchema): boolean {
  if (node.allOf || node.oneOf) return true;
  return (
    Boolean(node.$ref ?? node.anyOf) &&
    Object.keys(node).filter((key) => !ANNOTATIONS.includes(key)).length > 1
  );
}

/** The schemas that the value under `key` must fit. */
export function nodesFor(key: string, node: JsonSchema): SchemaNode[] {
  const declared = node.properties && Object.hasOwn(node.properties, key);
  // This key is refused unless declared, because copying it with `Object.assign` would replace a prototype.
  if (key === '__proto__' && !declared) return [false];
  const nodes: SchemaNode[] = declared ? [node.properties![key]!] : [];
  for (const [pattern, schema] of Object.entries(node.patternProperties ?? {})) {
    if (new RegExp(pattern, 'u').test(key)) nodes.push(schema);
  }
  return nodes.length ? nodes : [node.additionalProperties ?? true];
}

/** Whether the value is of a JSON type that the node takes. Any number counts as an integer. */
export function hasType(value: unknown, node: JsonSchema): boolean {
  const type = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
  return [node.type ?? type]
    .flat()
    .some((allowed) => allowed === type || (allowed === 'integer' && type === 'number'));
}

/** Whether a value that fits no branch was meant for this one, because it has the branch's type and discriminants. */
export function isIntendedBranch(value: unknown, branch: SchemaNode): boolean {
  if (typeof branch === 'boolean' || branch.enum || !branch.type || !hasType(value, branch)) return false;
  return Object.entries(branch.properties ?? {}).every(([key, property]) => {
    const only = property.enum?.length === 1 ? property.enum[0] : property.const;
    return only === undefined || (value as Input)[key] === only;
  });
}
