// Keywords such as `$ref` and `allOf` apply several schemas to one value. This file gathers what they say together.
import type { JsonSchema } from '../../types.js';
import { isContainer } from '../is-container.js';
import { type Keywords } from './schema-nodes.js';

type Follow = Keywords['follow'];

/** Returns the node and every schema that can be reached from it through `$ref` and `pick`. */
function partsOf(node: JsonSchema, follow: Follow, pick: (part: JsonSchema) => unknown[]): JsonSchema[] {
  const parts = new Set([node]);
  for (const part of parts) {
    for (const next of [part.$ref && follow(part), ...pick(part)].flat())
      if (isContainer(next)) parts.add(next as JsonSchema);
  }
  return [...parts];
}

/** Copies to each property the default of the schema that its `$ref` or `allOf` leads to. */
export function inheritDefaults(node: JsonSchema, follow: Follow): void {
  for (const property of Object.values(node.properties ?? {}).filter(isContainer)) {
    const source = partsOf(property, follow, ({ allOf }) => [allOf]).find((part) => 'default' in part);
    if (source) property.default = source.default;
  }
}

const dependents = (part: JsonSchema): [string, unknown][] =>
  [part.dependencies, part.dependentSchemas, part.dependentRequired].flatMap((map) =>
    Object.entries(map ?? {}),
  );

const conditionalParts = (part: JsonSchema): unknown[] => [
  ...['allOf', 'anyOf', 'oneOf', 'if', 'then', 'else'].map((keyword) => part[keyword]),
  ...dependents(part).map(([, dependent]) => dependent),
];

/** Makes the root refuse unknown keys, so that a misspelt argument is not silently replaced by a default. */
export function closeRoot(root: JsonSchema, follow: Follow): void {
  const parts = partsOf(root, follow, conditionalParts);
  const isOpen = (part: JsonSchema): unknown =>
    part.additionalProperties || part.unevaluatedProperties || (part !== root && part.patternProperties);
  const hasSaid = 'additionalProperties' in root || 'unevaluatedProperties' in root;
  if (hasSaid || parts.some(isOpen) || !parts.some((part) => part.properties)) return;
  const named = parts.flatMap((part) => [
    ...Object.keys(part.properties ?? {}),
    ...(part.required ?? []),
    ...dependents(part).flat(2),
  ]);
  const elsewhere = named.filter(
    (key) => typeof key === 'string' && !Object.hasOwn(root.properties ?? {}, key),
  );
  root.properties = { ...root.properties, ...Object.fromEntries(elsewhere.map((key) => [key, {}])) };
  root.additionalProperties = false;
}
