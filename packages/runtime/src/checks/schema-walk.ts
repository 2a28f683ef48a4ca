import type { JsonSchema } from '../types.js';

export interface WalkedSchema {
  schema: JsonSchema;
  /** Dotted, with `[]` for an array's items. Empty at the root. */
  path: string;
  /** Its name, if it is a property. */
  property?: string;
}

const HOLDERS = 'properties items prefixItems additionalProperties anyOf oneOf allOf $defs definitions'.split(
  ' ',
);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** A map of schemas as entries. Any site's schema may come here, so nothing is taken on trust. */
export function entriesOf(schemas: unknown): [string, JsonSchema][] {
  const entries: [string, JsonSchema][] = [];
  if (!isObject(schemas)) return entries;
  for (const name of Object.keys(schemas)) {
    const schema = schemas[name];
    if (schema !== false) entries.push([name, isObject(schema) ? schema : {}]);
  }
  return entries;
}

export function branchesOf({ anyOf, oneOf, allOf }: JsonSchema): JsonSchema[] {
  if (!anyOf && !oneOf && !allOf) return [];
  return [anyOf, oneOf, allOf].flatMap(entriesOf).map(([, branch]) => branch);
}

/** Every schema within `root`, itself first. A `$ref` is not followed: definitions are visited once. */
export function nodesOf(root: JsonSchema): WalkedSchema[] {
  const nodes: WalkedSchema[] = [{ schema: root, path: '' }];
  const seen = new Set<JsonSchema>();
  for (const { schema, path } of nodes) {
    if (seen.has(schema) || !HOLDERS.some((keyword) => keyword in schema)) continue;
    seen.add(schema);
    const below = (name: string): string => (path ? `${path}.${name}` : name);
    for (const [property, child] of entriesOf(schema.properties)) {
      nodes.push({ schema: child, path: below(property), property });
    }
    for (const [name, child] of entriesOf(schema.$defs ?? schema.definitions)) {
      nodes.push({ schema: child, path: below(name) });
    }
    for (const child of [schema.items, schema.prefixItems].flat()) {
      if (isObject(child)) nodes.push({ schema: child, path: `${path}[]` });
    }
    if (isObject(schema.additionalProperties)) {
      nodes.push({ schema: schema.additionalProperties, path: below('*') });
    }
    for (const branch of branchesOf(schema)) nodes.push({ schema: branch, path });
  }
  return nodes;
}
