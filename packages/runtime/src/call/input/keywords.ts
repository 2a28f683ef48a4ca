import { dereference, type Schema, validate } from '@cfworker/json-schema';
import type { JsonSchema } from '../../types.js';
import { explainKeyword } from './messages.js';
import { COMBINATORS, CONTAINER_KEYWORDS } from './schema-nodes.js';

/**
 * What the walk in `conform.ts` follows by itself. Left to the validator, a recursive union takes
 * exponential time, `uniqueItems` quadratic time, and no issue names a missing or unknown key.
 */
const STRUCTURE = [...CONTAINER_KEYWORDS, ...COMBINATORS];

/** Has the validator check one value against one node of a schema, without descending into either. */
export class Keywords {
  readonly #lookup: Record<string, Schema | boolean>;
  readonly #ownKeywords = new Map<JsonSchema, Schema>();

  constructor(root: JsonSchema) {
    this.#lookup = dereference(root as Schema);
  }

  /** The target of a node's `$ref`. */
  follow(node: JsonSchema): JsonSchema | boolean {
    const target = this.#lookup[(node as Schema).__absolute_ref__ ?? ''];
    if (target === undefined)
      throw new Error(`The tool's own schema is broken: $ref "${node.$ref}" leads nowhere.`);
    return target as JsonSchema | boolean;
  }

  /** A message for each of the node's keywords that the value breaks. */
  check(value: unknown, node: JsonSchema): string[] {
    const { errors } = validate(value, this.#own(node), '2020-12', this.#lookup, false);
    if (!errors.length) return [];
    // The allowed values say more than the type does.
    const telling = errors.find(({ keywordLocation }) => keywordLocation === '#/enum');
    return (telling ? [telling] : errors).map((error) => explainKeyword(error, node, value));
  }

  #own(node: JsonSchema): Schema {
    let own = this.#ownKeywords.get(node);
    if (!own) {
      // These depend on their siblings, so the validator needs the whole node.
      const needsAll =
        'unevaluatedProperties' in node || 'unevaluatedItems' in node || Array.isArray(node.items);
      own = (
        needsAll ? node : Object.fromEntries(Object.entries(node).filter(([key]) => !STRUCTURE.includes(key)))
      ) as Schema;
      this.#ownKeywords.set(node, own);
    }
    return own;
  }
}
