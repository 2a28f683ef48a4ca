import type { Input, JsonSchema, ToolContext } from '../types.js';

/** How a call's input becomes a typed function's arguments. Plain JSON, written by the plugin. */
export interface Binding {
  /** Property names in parameter order. Absent when the sole parameter is the input itself. */
  parameters?: string[];
  /** The last of `parameters` is a rest parameter. */
  rest?: boolean;
  /** What the runtime supplies as the last argument. */
  last?: 'context' | 'signal';
}

/** The arguments for one call, from input that `schema` has accepted. */
export function bindArguments(
  binding: Binding,
  _schema: JsonSchema,
  input: Input,
  context: ToolContext,
): unknown[] {
  const values = binding.parameters?.map((name) =>
    Object.hasOwn(input, name) ? input[name] : undefined,
  ) ?? [input];
  if (binding.rest) values.push(...((values.pop() as unknown[] | undefined) ?? []));
  if (binding.last) values.push(binding.last === 'signal' ? context.signal : context);
  return values;
}
