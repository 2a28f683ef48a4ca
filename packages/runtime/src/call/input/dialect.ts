// This file rewrites schemas from older drafts and OpenAPI 3.0 as JSON Schema 2020-12.
import type { JsonSchema } from '../../types.js';
import { unicodePattern } from './pattern.js';
import { isContainer } from '../is-container.js';

const DATA = ['enum', 'const', 'default', 'examples', 'example'];
const BY_NAME = [
  'properties',
  'patternProperties',
  '$defs',
  'definitions',
  'dependencies',
  'dependentSchemas',
];

/** Every object in a schema that can be a schema itself. */
export function nodesIn(node: unknown): JsonSchema[] {
  if (Array.isArray(node)) return node.flatMap(nodesIn);
  if (!isContainer(node)) return [];
  const children = Object.entries(node)
    .filter(([keyword]) => !DATA.includes(keyword) && keyword !== 'dependentRequired')
    .map(([keyword, value]) => (BY_NAME.includes(keyword) ? Object.values(value ?? {}) : value));
  return [node as JsonSchema, ...nodesIn(children)];
}

/** Removes `id` and examples. The validator treats every `id` as an address, and throws if it finds one twice. */
export function dropLabels(node: JsonSchema): void {
  delete node.example;
  delete node.examples;
  if (!String(node.id).startsWith('#')) delete node.id;
}

/** Rewrites one node as 2020-12. It works in place, so that references which are already resolved stay valid. */
export function modernise(node: JsonSchema): void {
  moveRequiredFlags(node);
  moveExclusiveFlag(node, 'minimum', 'exclusiveMinimum');
  moveExclusiveFlag(node, 'maximum', 'exclusiveMaximum');
  if (Array.isArray(node.items)) {
    node.prefixItems = node.items;
    node.items = (node.additionalItems ?? true) as JsonSchema;
  }
  if (typeof node.pattern === 'string') node.pattern = unicodePattern(node.pattern);
  node.patternProperties &&= Object.fromEntries(
    Object.entries(node.patternProperties).map(([pattern, schema]) => [unicodePattern(pattern), schema]),
  );
  // The validator's own "url" takes exponential time, and refuses localhost.
  if (node.format === 'url') Object.assign(node, { format: 'uri', webOnly: true });
}

/**
 * Turns `required: true` on a property into its parent's list. `nodesIn` gives parents first, so the flag is still
 * there.
 */
function moveRequiredFlags(node: JsonSchema): void {
  if (typeof node.required === 'boolean') delete node.required;
  for (const [key, property] of Object.entries(node.properties ?? {})) {
    if ((property?.required as unknown) === true) node.required = [...(node.required ?? []), key];
  }
}

function moveExclusiveFlag(node: JsonSchema, bound: string, exclusive: string): void {
  if (typeof node[exclusive] !== 'boolean') return;
  node[exclusive] = node[exclusive] ? node[bound] : undefined;
}
