import type { JsonSchema } from './types.js';

export const SAFE_NAME: RegExp = /^[\w.-]{1,64}$/;

const BY_NAME = /^(properties$|dependen)/;
const OF_THE_INPUT = /^(required|(all|any|one)Of|if|then|else|not)$/;

/** Maps each top-level property name that model APIs refuse, such as `user[email]`, to a name that they accept. */
export function safeNames(schema: JsonSchema): Map<string, string> {
  const names = Object.keys(schema.properties ?? {});
  const taken = new Set(names);
  const renamed = new Map<string, string>();
  let serial = 0;
  for (const name of names) {
    if (SAFE_NAME.test(name)) continue;
    const stem = /[a-z]/i.test(name)
      ? name
          .match(/[\w.-]+/g)!
          .join('_')
          .slice(0, 56)
      : `field_${++serial}`;
    let safe = stem;
    for (let copy = 2; taken.has(safe); copy++) safe = `${stem}_${copy}`;
    taken.add(safe);
    renamed.set(name, safe);
  }
  return renamed;
}

/** Renames a schema's properties to their safe names, and adds each original name to the description. */
export function withSafeNames(schema: JsonSchema): JsonSchema {
  const renamed = safeNames(schema);
  if (!renamed.size) return schema;
  const properties = Object.entries(schema.properties!).map(([name, property]) => [
    name,
    renamed.has(name)
      ? { ...property, description: `${property.description ?? ''} (${name})`.trim() }
      : property,
  ]);

  /**
   * Renames within a list of names, or within a schema that applies to the whole input. Nested objects are
   * untouched.
   */
  const rename = (rule: unknown): unknown => {
    if (typeof rule !== 'object' || !rule) return renamed.get(rule as string) ?? rule;
    if (Array.isArray(rule)) return rule.map(rename);
    return mapEntries(rule, (keyword, value) => {
      if (!BY_NAME.test(keyword)) return [keyword, OF_THE_INPUT.test(keyword) ? rename(value) : value];
      const within = (name: string, part: unknown): unknown[] => [
        rename(name),
        keyword === 'properties' ? part : rename(part),
      ];
      return [keyword, value && mapEntries(value, within)];
    });
  };
  return rename({ ...schema, properties: Object.fromEntries(properties) }) as JsonSchema;
}

function mapEntries(object: object, change: (key: string, value: unknown) => unknown[]): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));
}
