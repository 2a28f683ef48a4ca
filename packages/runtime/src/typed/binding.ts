import type { Input, JsonSchema, ToolContext } from '../types.js';
import { reviveDates } from './dates.js';
import type { Outline } from './result/outline.js';

/** How a call's input becomes a typed function's arguments. Plain JSON, written by the plugin. */
export interface Binding {
  /** Property names in parameter order. Absent when the sole parameter is the input itself. */
  parameters?: string[];
  /** The last of `parameters` is a rest parameter. */
  rest?: boolean;
  /** The sole parameter has a default of its own, which an empty input leaves in force. */
  defaulted?: boolean;
  /** What the runtime supplies as the last argument. */
  last?: 'context' | 'signal';
  /** The JSON Pointer of each part of the input schema that stands for a Date. */
  dates?: string[];
  /** What the result may hold. Absent when that is anything. */
  result?: Outline;
}

/** The arguments for one call, from input that `schema` has accepted. */
export function bindArguments(
  binding: Binding,
  schema: JsonSchema,
  given: Input,
  context: ToolContext,
): unknown[] {
  const input = binding.dates ? reviveDates(given, schema, binding.dates) : given;
  let values = binding.parameters?.map((name) => (Object.hasOwn(input, name) ? input[name] : undefined));
  values ??= [binding.defaulted && !Object.keys(input).length ? undefined : input];
  if (binding.rest) values = values.concat((values.pop() as unknown[] | undefined) ?? []);
  if (binding.last) values.push(binding.last === 'signal' ? context.signal : context);
  return values;
}
