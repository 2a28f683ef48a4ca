import type { Schema } from '@cfworker/json-schema';
import type { JsonSchema } from '../../types.js';
import { explainKeyword } from './messages.js';
import { COMBINATORS, CONTAINER_KEYWORDS, hasType, type Node } from './schema-nodes.js';

export type Validator = typeof import('./validator.js');

/** Checks one value against one node of a schema, without descending into either. */
export interface Keywords {
  /** The target of a node's `$ref`. */
  follow(node: JsonSchema): Node;
  /** A message for each of the node's keywords that the value breaks. */
  check(value: unknown, node: JsonSchema): string[];
}

/**
 * What the walk in `conform.ts` follows by itself. Left to the validator, a recursive union takes
 * exponential time, `uniqueItems` quadratic time, and no issue names a missing or unknown key.
 */
const STRUCTURE = [...CONTAINER_KEYWORDS, ...COMBINATORS];

/** Enough to normalise a form's input. The browser's own constraint validation checks the rest. */
export const SHAPE_ONLY: Keywords = {
  follow: () => false,
  check: (value, node) =>
    hasType(value, node) && (node.enum?.includes(value) ?? true) ? [] : ['Does not fit.'],
};

export function allKeywords(root: JsonSchema, { dereference, validate }: Validator): Keywords {
  const lookup = dereference(root as Schema);
  const shallow = new Map<JsonSchema, Schema>();
  return {
    follow(node) {
      const target = lookup[(node as Schema).__absolute_ref__ ?? ''];
      if (target === undefined)
        throw new Error(`The tool's own schema is broken: $ref "${node.$ref}" leads nowhere.`);
      return target as Node;
    },
    check(value, node) {
      if (!shallow.has(node)) shallow.set(node, withoutStructure(node) as Schema);
      const { errors } = validate(value, shallow.get(node)!, '2020-12', lookup, false);
      // The allowed values say more than the type does.
      const telling = errors.find(({ keywordLocation }) => keywordLocation === '#/enum');
      return (telling ? [telling] : errors).map((error) => explainKeyword(error, node, value));
    },
  };
}

function withoutStructure(node: JsonSchema): JsonSchema {
  // These depend on their siblings, so the validator needs the whole node.
  if ('unevaluatedProperties' in node || 'unevaluatedItems' in node || Array.isArray(node.items)) return node;
  return Object.fromEntries(Object.entries(node).filter(([key]) => !STRUCTURE.includes(key)));
}
