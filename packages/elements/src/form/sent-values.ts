import type { Input } from '../../../runtime/src/types.js';
import { isFlag } from '../markup/field-schema.js';
import type { Field } from '../markup/fields.js';
import { type Control, isSameJson, valuesOf } from './controls.js';
import type { Assignment } from './assignments.js';

const LONGEST_VALUE = 200;

/** For each form, the values that earlier calls put in its fields. */
const leftovers = new WeakMap<HTMLFormElement, Map<string, string[]>>();

export function noteLeftovers(form: HTMLFormElement, assignments: Assignment[]): void {
  const left = leftovers.get(form) ?? leftovers.set(form, new Map()).get(form)!;
  for (const { field, isFixed } of assignments) if (!isFixed) left.set(field.name, valuesOf(field));
}

/** The fields that this call leaves out, and that still hold what an earlier call put there. */
export function leftoversIn(
  form: HTMLFormElement,
  fields: () => Field<Control>[],
  input: Input,
): [Field<Control>, string[]][] {
  const left = leftovers.get(form);
  return (left ? fields() : [])
    .filter((field) => left!.has(field.name) && !Object.hasOwn(input, field.name))
    .map((field): [Field<Control>, string[]] => [field, valuesOf(field)])
    .filter(([field, values]) => values.length && isSameJson(values, left!.get(field.name)));
}

/** Whether a field was sent with any other text than the agent gave. */
export function isReformatted({ field, isFixed }: Assignment, sent: string[], input: Input): boolean {
  const normal = (values: unknown[]): string[] =>
    values
      .map((value) => String(value).replace(/\r\n?/g, '\n'))
      .filter(Boolean)
      .sort();
  return !isFixed && !isFlag(field) && !isSameJson(normal([input[field.name]].flat()), normal(sent));
}

/** Formats a field's values for the reply's `sent`, and shortens long ones. */
export function asSent(field: Field<Control>, values: string[]): unknown {
  const shortened = values.map((value) =>
    value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE).toWellFormed()}…` : value,
  );
  return isFlag(field) ? values.length > 0 : shortened.length > 1 ? shortened : (shortened[0] ?? '');
}
