import type { JsonSchema } from './types.js';

export const SAFE_NAME: RegExp = /^[\w.-]{1,64}$/;

const BY_NAME = /^(properties$|dependen)/;
const OF_THE_INPUT = /^(required|(all|any|one)Of|if|then|else|not)$/;

/** A name that model APIs take for each top-level property that has none, by the author's name. */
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

/** The schema as agents see it: safe names, each with the original in its description. */
export function withSafeNames(schema: JsonSchema): JsonSchema {
  const renamed = safeNames(schema);
  if (!renamed.size) return schema;
  const properties = Object.entries(schema.properties!).map(([name, property]) => [
    name,
    renamed.has(name)
      ? { ...property, description: `${property.description ?? ''} (${name})`.trim() }
      : property,
  ]);

  /** Renames in a list of names, in a schema of the input itself, or in a list of those. Nested values keep theirs. */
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
