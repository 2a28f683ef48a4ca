import { dereference, format, type Schema, validate } from '@cfworker/json-schema';
import type { JsonSchema } from '../../types.js';
import { dropLabels, modernise, nodesIn } from './dialect.js';
import { explainKeyword } from './messages.js';
import { closeRoot, inheritDefaults } from './combined-schemas.js';
import { isTooSlow, TOO_SLOW } from './pattern.js';
import { COMBINATORS, CONTAINER_KEYWORDS, type Keywords, type SchemaNode } from './schema-nodes.js';

/**
 * The keywords that `conform.ts` handles itself. The validator would take exponential time on a recursive union and
 * quadratic time on `uniqueItems`, and its issues would not name a missing or unknown key.
 */
const STRUCTURE = [...CONTAINER_KEYWORDS, ...COMBINATORS];

/**
 * Characters that are accepted in an address because browsers show them unencoded, although the standard forbids
 * them.
 */
const UNENCODED = /[[\]|]|[^\p{ASCII}\p{C}\p{Z}]/gu;

export interface Compiled {
  schema: JsonSchema;
  keywords: Keywords;
}

/** Makes a normalised copy of a schema for `conform`, with the functions that check its keywords. */
export function compile(offered: JsonSchema): Compiled {
  const schema: JsonSchema = { type: 'object', ...JSON.parse(JSON.stringify(offered)) };
  const nodes = nodesIn(schema);
  nodes.forEach(dropLabels);
  const lookup = dereference(schema as Schema);
  nodes.forEach(modernise);
  const find = (node: JsonSchema): SchemaNode =>
    lookup[(node as Schema).__absolute_ref__ ?? ''] as SchemaNode;
  for (const node of nodes) inheritDefaults(node, find);
  closeRoot(schema, find);

  const shallow = new WeakMap<JsonSchema, Schema>();
  const keywords: Keywords = {
    follow(node) {
      const target = find(node);
      if (target === undefined)
        throw new Error(`The tool's schema is broken: $ref "${node.$ref}" is not defined.`);
      return target;
    },
    check(value, node) {
      if (
        typeof value === 'string' &&
        typeof node.pattern === 'string' &&
        isTooSlow(node.pattern, 'u', value)
      )
        return [TOO_SLOW];
      if (!shallow.has(node)) shallow.set(node, withoutStructure(node) as Schema);
      const { errors } = validate(value, shallow.get(node)!, '2020-12', lookup, false);
      // An `enum` error lists the allowed values, so a type error would add nothing.
      const telling = errors.find(({ keywordLocation }) => keywordLocation === '#/enum');
      const messages = (telling ? [telling] : errors).map((error) => explainKeyword(error, node, value));
      return messages.length ? messages : [...checkAddress(value, node), ...checkExact(value, node)];
    },
  };
  return { schema, keywords };
}

function checkAddress(value: unknown, node: JsonSchema): string[] {
  if (node.format !== 'uri' || typeof value !== 'string') return [];
  const isAddress = format.uri!(value) || format.uri!(value.replace(UNENCODED, '%20'));
  if (isAddress && (!node.webOnly || /^(https?|ftp):\/\/[^/]/i.test(value))) return [];
  return [explainKeyword({ keywordLocation: '#/format', error: '' }, node, value)];
}

// Refuses an integer past the safe range, because its last digits were lost in parsing.
function checkExact(value: unknown, { type }: JsonSchema): string[] {
  if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return [];
  const types = [type].flat();
  return types.includes('integer') && !types.includes('number')
    ? [`Expected an integer within ±${Number.MAX_SAFE_INTEGER}, as larger ones lose digits.`]
    : [];
}

function withoutStructure(node: JsonSchema): JsonSchema {
  // These keywords depend on their siblings, so the validator needs the whole node.
  if ('unevaluatedProperties' in node || 'unevaluatedItems' in node) return node;
  const left = node.format === 'uri' ? [...STRUCTURE, 'format'] : STRUCTURE;
  return Object.fromEntries(Object.entries(node).filter(([key]) => !left.includes(key)));
}
