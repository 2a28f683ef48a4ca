import type { Tool } from '../tool.js';
import type { JsonSchema } from '../types.js';

/** The values that each named parameter may take. For an array parameter, they are the values of its items. */
export type Choices = Record<string, readonly (string | number | boolean | null)[]>;

type Schemas = Pick<Tool, 'inputSchema' | 'checkedSchema'>;

/** Throws unless each name is a parameter of one of these tools. */
export function checkChoices(tools: Schemas[], choices: Choices = {}): void {
  const names = tools.flatMap(({ inputSchema }) => Object.keys(inputSchema?.properties ?? {}));
  for (const [name, values] of Object.entries(choices)) {
    if (!names.includes(name))
      throw new Error(
        `its choices name "${name}", which is not a parameter. Use one of: ${names.join(', ')}.`,
      );
    if (!Array.isArray(values))
      throw new Error(`the choices of "${name}" are not an array. List the values.`);
  }
}

/**
 * Applies choices to a tool's schemas. Returns nothing if a required parameter has no choices, so no call could
 * pass.
 */
export function withChoices(
  { inputSchema, checkedSchema }: Schemas,
  choices: Choices = {},
): Schemas | undefined {
  const schemas = { inputSchema, checkedSchema };
  for (const [name, values] of Object.entries(choices)) {
    if (!Object.hasOwn(inputSchema?.properties ?? {}, name)) continue;
    const { default: fallback } = inputSchema!.properties![name]!;
    // A default that is not among the choices is removed, and the parameter becomes required.
    const losesDefault =
      fallback !== undefined && ![fallback].flat().every((value) => values.includes(value as never));
    if (!values.length && (losesDefault || inputSchema!.required?.includes(name))) return undefined;
    for (const key of ['inputSchema', 'checkedSchema'] as const) {
      const root = schemas[key];
      if (!root) continue;
      const properties = { ...root.properties, [name]: narrow(root.properties![name]!, name, values) };
      if (losesDefault) delete properties[name]!.default;
      if (!values.length) delete properties[name];
      const required = [...new Set([...(root.required ?? []), name])];
      schemas[key] = { ...root, properties, ...(losesDefault && { required }) };
    }
  }
  return schemas;
}

function narrow(schema: JsonSchema, name: string, values: Choices[string]): JsonSchema {
  if (schema.items) return { ...schema, items: narrow(schema.items, name, values) };
  if (schema.anyOf?.some(({ items }) => items))
    return {
      ...schema,
      anyOf: schema.anyOf.map((one) => (one.type === 'null' ? one : narrow(one, name, values))),
    };
  const types = [schema.type ?? []].flat().map((type) => type.replace('integer', 'number'));
  for (const value of values) {
    const fits =
      schema.enum?.includes(value) ??
      (!types.length || types.includes(value === null ? 'null' : typeof value));
    if (!fits)
      throw new Error(
        `the choices of "${name}" have ${JSON.stringify(value)}, which its type does not take. Choices can only narrow it.`,
      );
  }
  return { ...schema, enum: [...new Set(values)] };
}
