import { isContainer } from '../call/is-container.js';
import { type Conversions, pointerStep, resolvePointer } from '../typed/conversions.js';
import type { JsonSchema } from '../types.js';
import { DATE_MARK } from './json-schema.js';

const MAPS = ['properties', 'patternProperties'];
const LISTS = ['anyOf', 'allOf', 'prefixItems'];
const SINGLE = ['items', 'additionalProperties', 'propertyNames', 'not'];

/**
 * A copy of a schema with `change` applied to each schema directly within it. `step` is its JSON Pointer from
 * there.
 */
export function mapParts(
  schema: JsonSchema,
  change: (part: JsonSchema, step: string) => JsonSchema,
): JsonSchema {
  const at = (part: unknown, step: string): unknown =>
    isContainer(part) ? change(part as JsonSchema, step) : part;
  const entries = Object.entries(schema).map(([key, value]) => {
    if (LISTS.includes(key))
      return [key, (value as unknown[]).map((part, index) => at(part, `/${key}/${index}`))];
    if (!MAPS.includes(key) && key !== '$defs')
      return [key, SINGLE.includes(key) ? at(value, `/${key}`) : value];
    const parts = Object.entries(value as object).map(([name, part]) => [
      name,
      at(part, `/${key}/${pointerStep(name)}`),
    ]);
    return [key, Object.fromEntries(parts)];
  });
  return Object.fromEntries(entries);
}

/**
 * Rewrites a library's schema in the subset that model APIs accept, and makes its objects refuse unknown keys.
 * References are inlined, except recursive ones, which point into `$defs` under names that start with `stem`.
 */
export function portable(root: JsonSchema, stem: string): { schema: JsonSchema; conversions: Conversions } {
  const conversions: Conversions = {};
  const names = new Map<JsonSchema, string>();
  const $defs: Record<string, JsonSchema> = {};

  const define = (target: JsonSchema): string => {
    if (!names.has(target)) {
      const name = stem + (names.size ? names.size + 1 : '');
      names.set(target, name);
      $defs[name] = convert(target, `/$defs/${name}`, [target]);
    }
    return `#/$defs/${names.get(target)}`;
  };

  const convert = (source: JsonSchema, at: string, open: JsonSchema[]): JsonSchema => {
    const { $ref, ...siblings } = source;
    const target = $ref && resolvePointer(root, decodeURIComponent($ref));
    if (target && !open.includes(target)) return convert({ ...target, ...siblings }, at, [...open, target]);
    const { [DATE_MARK]: isDate, ...node } = tidy(siblings);
    if (isDate) conversions[at] = 'date';
    // A part of an intersection stays open, because it does not list the keys of the other parts.
    if (node.properties && !/\/allOf\/\d+$/.test(at)) node.additionalProperties ??= false;
    return {
      ...(target && { $ref: define(target) }),
      ...mapParts(node, (part, step) => convert(part, at + step, open)),
    };
  };

  const schema = convert(root, '', [root]);
  return { schema: names.size ? { ...schema, $defs } : schema, conversions };
}

function tidy({ oneOf, const: only, ...node }: JsonSchema): JsonSchema {
  for (const key of ['$schema', '$id', 'id', '$defs']) delete node[key];
  // zod adds these bounds to every integer, and they tell an agent nothing.
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (only !== undefined) node.enum = [only];
  if (oneOf) node.anyOf = oneOf;
  if ((node.items as unknown) === false) node.maxItems ??= node.prefixItems?.length ?? 0;
  if (node.type === 'array') node.items ||= {};
  return node;
}
