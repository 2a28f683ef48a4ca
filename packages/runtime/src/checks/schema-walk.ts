import type { JsonSchema } from '../types.js';

export interface WalkedSchema {
  schema: JsonSchema;
  /** The dotted path, with `[]` for an array's items. It is empty at the root. */
  path: string;
  /** The property's name, if the schema is that of a property. */
  property?: string;
}

const HOLDERS = 'properties items prefixItems additionalProperties anyOf oneOf allOf $defs definitions'.split(
  ' ',
);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Lists the entries of a map of schemas. The schema may come from any site, so malformed ones are tolerated. */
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

/** Lists `root` and every schema inside it. References are not followed, so each definition appears once. */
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
