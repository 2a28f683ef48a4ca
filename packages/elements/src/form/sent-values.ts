import type { Input } from '../../../runtime/src/types.js';
import { isFlag } from '../markup/field-schema.js';
import type { Field } from '../markup/fields.js';
import { type Control, isSame, valuesOf } from './controls.js';
import type { Wish } from './wishes.js';

const LONGEST_VALUE = 200;

/** By form, what earlier calls put in each field. */
const leftovers = new WeakMap<HTMLFormElement, Map<string, string[]>>();

export function noteLeftovers(form: HTMLFormElement, wishes: Wish[]): void {
  const left = leftovers.get(form) ?? leftovers.set(form, new Map()).get(form)!;
  for (const { field, isFixed } of wishes) if (!isFixed) left.set(field.name, valuesOf(field));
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
    .filter(([field, values]) => values.length && isSame(values, left!.get(field.name)));
}

/** Whether a field went out as something other than the very text that the agent gave. */
export function isReformatted({ field, isFixed }: Wish, sent: string[], input: Input): boolean {
  const normal = (values: unknown[]): string[] =>
    values
      .map((value) => String(value).replace(/\r\n?/g, '\n'))
      .filter(Boolean)
      .sort();
  return !isFixed && !isFlag(field) && !isSame(normal([input[field.name]].flat()), normal(sent));
}

/** A value as `sent` lists it. */
export function asSent(field: Field<Control>, values: string[]): unknown {
  const shortened = values.map((value) =>
    value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE).toWellFormed()}…` : value,
  );
  return isFlag(field) ? values.length > 0 : shortened.length > 1 ? shortened : (shortened[0] ?? '');
}
