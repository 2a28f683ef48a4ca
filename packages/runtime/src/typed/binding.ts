import type { Input, JsonSchema, ToolContext } from '../types.js';
import { type Conversions, convertInput } from './conversions.js';
import type { Outline } from './result/outline.js';

/** How a call's input becomes a typed function's arguments. Plain JSON, written by the plugin. */
export interface ArgumentBinding {
  /** Property names in parameter order. Absent when the sole parameter is the input itself. */
  parameters?: string[];
  /** The last of `parameters` is a rest parameter. */
  rest?: boolean;
  /** The only parameter has a default value, so an empty input is passed as `undefined`. */
  defaulted?: boolean;
  /** What the runtime supplies as the last argument. */
  last?: 'context' | 'signal';
  conversions?: Conversions;
  /** The declared type of the result, to which the result is trimmed. It is missing if any value is allowed. */
  result?: Outline;
}

/** A part of the input that a Standard Schema parses. */
export interface Parser {
  /** The JSON Pointer of that part in the input schema. */
  pointer: string;
  /** The function takes the schema's input type, so the schema checks the value but does not transform it. */
  keepsInput?: boolean;
  /** The schema is also run on a missing value, so that it can supply its default. */
  whenAbsent?: boolean;
}

/** The arguments for one call, from input that `schema` has accepted. */
export function bindArguments(
  binding: ArgumentBinding,
  schema: JsonSchema,
  given: Input,
  context: ToolContext,
): unknown[] {
  const input = binding.conversions ? convertInput(given, schema, binding.conversions) : given;
  return arrangeArguments(binding, given, input, context);
}

/** Turns parsed `input` into the function's arguments. `given` is the same input before conversion and parsing. */
export function arrangeArguments(
  binding: ArgumentBinding,
  given: Input,
  input: Input,
  context: ToolContext,
): unknown[] {
  let values = binding.parameters?.map((name) => (Object.hasOwn(input, name) ? input[name] : undefined));
  values ??= [binding.defaulted && !Object.keys(given).length ? undefined : input];
  if (binding.rest) values = values.concat((values.pop() as unknown[] | undefined) ?? []);
  if (binding.last) values.push(binding.last === 'signal' ? context.signal : context);
  return values;
}
