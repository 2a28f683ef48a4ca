// Model APIs take only a plain object as a tool's input, with no union or reference at its root.
import { resolvePointer } from '../typed/conversions.js';
import type { JsonSchema } from '../types.js';

/**
 * Merges a union or intersection into one object schema. That schema may accept more than `root` does, so its
 * description says which properties go together, and calls are still checked against `root`.
 */
export function flatRoot(root: JsonSchema): JsonSchema {
  const flatten = (node: JsonSchema, open: JsonSchema[]): JsonSchema => {
    const { $ref, allOf = [], anyOf, oneOf, ...own } = node;
    const flat = (parts: JsonSchema[]): JsonSchema[] =>
      parts.filter((part) => part && !open.includes(part)).map((part) => flatten(part, [...open, part]));
    const sides = flat([...($ref ? [resolvePointer(root, decodeURIComponent($ref))] : []), ...allOf]);
    const unions = [anyOf, oneOf].flatMap((branches) => (branches ? [either(flat(branches))] : []));
    const parts = [...sides, ...unions];
    if (!parts.length) return own;
    const required = [...new Set([own, ...parts].flatMap((part) => part.required ?? []))];
    const description = [own, ...parts].flatMap((part) => part.description ?? []).join(' ');
    return {
      ...own,
      type: 'object',
      ...(description && { description }),
      properties: merged([own, ...parts], (schemas) => Object.assign({}, ...schemas)),
      ...(required.length > 0 && { required }),
    };
  };
  return flatten(root, [root]);
}

export function withoutUnusedDefinitions({ $defs = {}, ...root }: JsonSchema): JsonSchema {
  const used: Record<string, JsonSchema> = {};
  const parts = new Set<JsonSchema>([root]);
  for (const part of parts) {
    for (const [, step] of JSON.stringify(part).matchAll(/"\$ref":"#\/\$defs\/([^"/]+)/g)) {
      const name = decodeURIComponent(step!).replaceAll('~1', '/').replaceAll('~0', '~');
      if ($defs[name]) parts.add((used[name] = $defs[name]));
    }
  }
  return parts.size > 1 ? { ...root, $defs: used } : root;
}

function either(branches: JsonSchema[]): JsonSchema {
  const ways = branches.map(({ required = [], properties = {} }) => {
    const withValue = (name: string): string => {
      const only = properties[name] && choicesOf(properties[name]);
      return only?.length === 1 ? `${name} = ${JSON.stringify(only[0])}` : name;
    };
    return `(${required.map(withValue).join(', ') || 'none of these'})`;
  });
  return {
    description: `Give ${[...new Set(ways)].join(' or ')}.`,
    properties: merged(branches, unionOf),
    required: branches[0]?.required?.filter((name) =>
      branches.every(({ required }) => required?.includes(name)),
    ),
  };
}

function unionOf(schemas: JsonSchema[]): JsonSchema {
  if (!schemas.every(choicesOf)) return schemas[1] ? { anyOf: schemas } : schemas[0]!;
  const { const: _, type, ...first } = schemas[0]!;
  const isOneType = type && schemas.every((schema) => schema.type === type);
  return {
    ...(isOneType && { type }),
    ...first,
    enum: [...new Set(schemas.flatMap((schema) => choicesOf(schema)!))],
  };
}

function choicesOf(schema: JsonSchema): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : schema.enum;
}

/** Collects the properties of all `parts`. `join` combines the different schemas that one property has. */
function merged(
  parts: JsonSchema[],
  join: (schemas: JsonSchema[]) => JsonSchema,
): Record<string, JsonSchema> {
  const byName = new Map<string, Map<string, JsonSchema>>();
  for (const [name, schema] of parts.flatMap(({ properties }) => Object.entries(properties ?? {})))
    byName.set(name, (byName.get(name) ?? new Map()).set(JSON.stringify(schema), Object(schema)));
  return Object.fromEntries([...byName].map(([name, schemas]) => [name, join([...schemas.values()])]));
}
