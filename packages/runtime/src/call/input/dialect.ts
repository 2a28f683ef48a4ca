// Schemas as people and generators write them (older drafts, OpenAPI 3.0), rewritten as JSON Schema 2020-12.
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

/** The validator takes any `id`, even an example's, for an address, and throws when it meets one twice. */
export function dropLabels(node: JsonSchema): void {
  delete node.example;
  delete node.examples;
  if (!String(node.id).startsWith('#')) delete node.id;
}

/** Rewrites one node in place, so that references which are resolved already still hold. */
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

/** `required: true` on a property. Parents come first in `nodesIn`, so they still see it. */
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
