import type { JsonSchema } from './types.js';

export const SAFE_NAME: RegExp = /^[\w.-]{1,64}$/;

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
  const properties = Object.entries(schema.properties!).map(([name, property]) =>
    renamed.has(name)
      ? [renamed.get(name), { ...property, description: `${property.description ?? ''} (${name})`.trim() }]
      : [name, property],
  );
  return {
    ...schema,
    properties: Object.fromEntries(properties),
    ...(schema.required && { required: schema.required.map((name) => renamed.get(name) ?? name) }),
  };
}
