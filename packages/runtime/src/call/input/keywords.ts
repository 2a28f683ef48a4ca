import type { JsonSchema } from '../../types.js';
import { hasType, type Node } from './schema-nodes.js';

export type Validator = typeof import('./validator.js');

/** Checks one value against one node of a schema, without descending into either. */
export interface Keywords {
  /** The target of a node's `$ref`. */
  follow(node: JsonSchema): Node;
  /** A message for each of the node's keywords that the value breaks. */
  check(value: unknown, node: JsonSchema): string[];
}

/** Enough to normalise a form's input. The browser's own constraint validation checks the rest. */
export const SHAPE_ONLY: Keywords = {
  follow: () => false,
  check: (value, node) =>
    hasType(value, node) && (node.enum?.includes(value) ?? true) ? [] : ['Does not fit.'],
};
