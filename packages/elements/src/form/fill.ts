import type { Input, Issue } from '../../../runtime/src/types.js';
import { attr, has, numberAttr, type Page } from '../markup/dom.js';
import { isFlag } from '../markup/field-schema.js';
import { choicesOf, dependentSelects, type Field, isCheckable, isDisabled } from '../markup/fields.js';
import { isFreeText, typeOf } from '../markup/secrets.js';
import { type Control, enter, isSame, type State, stateOf } from './controls.js';

/** Fills the fields that `input` names. Returns a check, for when the page's listeners are done, that lists what was refused. */
export function fill(fields: Field<Control>[], input: Input, page: Page): () => Issue[] {
  const issues: Issue[] = [];
  const entered: [string, Control, State][] = [];
  const optionsOf = (control: Control): string | null =>
    control.localName === 'select' ? control.textContent : null;
  const optionsBefore = fields.flatMap(({ controls }) =>
    controls.map((control) => [control, optionsOf(control)] as const),
  );
  for (const field of fields) {
    if (!Object.hasOwn(input, field.name)) continue;
    const states = statesFor(field, input[field.name], page);
    const refusals =
      typeof states === 'string' ? [states] : [...states].map(([control, state]) => refusal(control, state));
    const message = refusals.find(Boolean);
    if (message) issues.push({ path: field.name, message });
    else {
      for (const [control, state] of states as Map<Control, State>) {
        enter(control, state);
        entered.push([field.name, control, state]);
      }
    }
  }
  for (const [control, options] of optionsBefore)
    if (optionsOf(control) !== options) dependentSelects.add(control);
  // A page may tidy typed text, as it does a person's. It may not drop it, or change a choice.
  const wasUndone = (control: Control, state: State): boolean =>
    typeof state === 'string' ? Boolean(state) && !stateOf(control) : !isSame(stateOf(control), state);
  return () => [
    ...issues,
    ...entered
      .filter(([, control, state]) => wasUndone(control, state) || (state && isDisabled(control)))
      .map(([path]) => ({ path, message: 'The page does not take this value together with the others.' })),
  ];
}

/** Shares a field's value out among its controls, or says why it cannot. */
function statesFor(field: Field<Control>, value: unknown, page: Page): Map<Control, State> | string {
  const { controls } = field;
  if (isFlag(field) && typeof value === 'boolean') return new Map([[controls[0]!, value]]);
  const values = [value].flat().map(String);
  const take = (wanted: string): boolean =>
    values.includes(wanted) && Boolean(values.splice(values.indexOf(wanted), 1));
  const states = new Map<Control, State>();
  for (const control of controls.filter(isCheckable)) states.set(control, take(control.value));
  const allowed = controls.filter(isCheckable).map((control) => control.value);
  for (const control of controls.filter((other) => !isCheckable(other))) {
    if (control.localName !== 'select') {
      states.set(control, values.shift() ?? '');
      continue;
    }
    // Read now, as an earlier field may have changed the options.
    const options = [...new Set(choicesOf(control, page).map((choice) => choice.value))];
    allowed.push(...options);
    states.set(
      control,
      has(control, 'multiple')
        ? options.filter(take)
        : options.includes(values[0]!)
          ? [values.shift()!]
          : options.filter((option) => !option),
    );
  }
  if (!values.length) return states;
  return allowed.length
    ? `${JSON.stringify(values[0])} is not on offer here. Allowed: ${JSON.stringify(allowed)}.`
    : `There is no place for ${JSON.stringify(values[0])}.`;
}

/** What decides which values an input takes. */
const CONSTRAINTS = ['type', 'min', 'max', 'step', 'pattern', 'multiple', 'value'];

/** Why a person could not type this, or the schema does not allow it. `novalidate` does not lift the schema. */
function refusal(control: Control, state: State): string | undefined {
  const type = typeOf(control);
  if (typeof state !== 'string' || (!state && type !== 'color' && type !== 'range')) return undefined;
  const text = type === 'textarea' ? state.replace(/\r\n?/g, '\n') : state;
  if (!text.isWellFormed()) return 'This text has half of a surrogate pair.';
  // Browsers check lengths only for what a person typed.
  const [min = 0, max = -1] = isFreeText(type)
    ? ['minlength', 'maxlength'].map((name) => numberAttr(control, name))
    : [];
  if (max >= 0 && text.length > max) return `Use at most ${max} characters. An emoji counts as two.`;
  if (text.length < min) return `Use at least ${min} characters.`;
  const constraints = CONSTRAINTS.filter((name) => has(control, name));
  // A custom element that states no constraint may hold many lines.
  if (
    type === 'textarea' ||
    !(control instanceof HTMLInputElement || constraints.some((name) => name !== 'value'))
  )
    return undefined;

  // A browser silently mends some values: it drops line breaks, clamps a range and blanks a date that does not exist.
  const probe = document.createElement('input');
  for (const name of constraints) probe.setAttribute(name, attr(control, name)!);
  probe.value = text;
  const kept = probe.value;
  const isKept = isFreeText(type)
    ? kept === (probe.multiple ? text.replace(/ *, */g, ',') : text)
    : type === 'range'
      ? Number(kept) === parseFloat(text)
      : type === 'color'
        ? kept === text.toLowerCase()
        : kept !== '';
  // The probe's own reason spares the page's listeners a bad value.
  if (isKept) return probe.validationMessage || undefined;
  return `The field cannot hold this value${kept && `: it would become ${JSON.stringify(kept)}`}. Follow its schema.`;
}
