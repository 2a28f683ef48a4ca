import { flatRoot, withoutUnusedDefinitions } from '../../../runtime/src/definition/flat-root.js';
import { portable } from '../../../runtime/src/standard/portable.js';
import { resolvePointer } from '../../../runtime/src/typed/conversions.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import { CONSTRAINTS } from '../extract/comments/tag-names.js';
import type { SchemaUse } from '../extract/contract.js';
import { tighten } from '../extract/schema/constraints.js';

const NOTES = ['title', 'description', 'default', 'examples'];

/**
 * Returns the schema that agents see. It is `typed`, with each library's own JSON Schema in the part that it
 * types.
 */
export function withLibraryRules(
  typed: JsonSchema,
  loaded: { use: SchemaUse; rules: JsonSchema }[],
): JsonSchema {
  const root: JsonSchema = JSON.parse(JSON.stringify(typed));
  const definitions = { ...root.$defs };
  // The deepest parts are replaced first, because replacing an outer part can break the pointers into it.
  const ordered = loaded.toSorted((a, b) => b.use.pointer.length - a.use.pointer.length);
  for (const [index, { use, rules }] of ordered.entries()) {
    const { $defs, ...library } = portable(rules, `${use.name.replace(/\W/g, '')}_${index}`).schema;
    if (!use.whenAbsent) delete library.default;
    const part = resolvePointer(root, use.pointer);
    const merged = overlay(
      use.pointer ? library : { ...flatRoot({ ...library, $defs }), additionalProperties: false },
      part,
    );
    for (const key of Object.keys(part)) if (key !== '$defs') delete part[key];
    Object.assign(part, merged, { $defs: part.$defs });
    Object.assign(definitions, $defs);
  }
  // The round trip through JSON drops the keywords that are undefined.
  return JSON.parse(JSON.stringify(withoutUnusedDefinitions({ ...root, $defs: definitions })));
}

/**
 * Adds the descriptions, tags and defaults from the source (`typed`) to a library's schema of the same value.
 */
function overlay(library: JsonSchema, typed: JsonSchema | undefined): JsonSchema {
  if (!typed || typeof library !== 'object') return library;
  if (!['type', 'enum', 'anyOf', 'allOf', '$ref'].some((key) => key in library))
    return { ...library, ...typed };
  const schema = { ...library };
  for (const key of NOTES) if (key in typed) schema[key] = typed[key];
  const tags = Object.entries(typed).filter(([name]) => Object.hasOwn(CONSTRAINTS, name));
  if (typed.type === 'integer') tags.push(['integer', true]);
  tighten(
    schema,
    tags.map(([name, value]) => ({ name, value })),
  );
  if (typed.enum && !(library.enum && library.enum.length <= typed.enum.length)) schema.enum = typed.enum;

  const [only, ...others] = typed.anyOf?.filter(({ type }) => type !== 'null') ?? [];
  if (only && !others.length && !library.anyOf) return overlay(schema, only);
  if (library.anyOf?.length === 2 && only && !others.length)
    schema.anyOf = library.anyOf.map((branch) => (branch.type === 'null' ? branch : overlay(branch, only)));
  if (library.items) schema.items = overlay(library.items, typed.prefixItems ? undefined : typed.items);
  if (library.properties && typed.properties) {
    const properties = Object.entries(library.properties);
    schema.properties = Object.fromEntries(
      properties.map(([name, part]) => [name, overlay(part, typed.properties![name])]),
    );
    schema.required = library.required?.filter((name) => typed.required?.includes(name));
  }
  return schema;
}
