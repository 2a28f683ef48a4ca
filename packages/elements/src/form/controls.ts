import { builtIn } from '../markup/dom.js';
import { isCheckable } from '../markup/fields.js';

/** An input, select, textarea or form-associated custom element. */
export type Control = HTMLInputElement;
export type State = string | boolean | string[];

export const controlsIn = (form: HTMLFormElement): Control[] =>
  [...builtIn(form, 'elements')].filter((control) => !control.matches('fieldset,output,object')) as Control[];

export const nameOf = (control: Element): string => control.getAttribute('name') ?? '';

export const invalidControls = (form: HTMLFormElement): Control[] =>
  controlsIn(form).filter((control) => control.matches(':invalid'));

export function stateOf(control: Control): State {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value);
  return isCheckable(control) ? control.checked : String(control.value ?? '');
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Changes a control as a person would, with the events that page scripts listen for. */
export function enter(control: Control, state: State): void {
  if (isSame(stateOf(control), state)) return;
  // Past any setter that a framework put on the element to ignore its own writes.
  if (typeof state === 'string') Reflect.set(Object.getPrototypeOf(control), 'value', state, control);
  else if (Array.isArray(state)) select(control as Element as HTMLSelectElement, state);
  else if (control instanceof HTMLInputElement && (state || control.type === 'checkbox'))
    return control.click();
  else {
    (control as Control).checked = state;
    // A radio button that loses its mark sends nothing.
    if (control.type === 'radio') return;
  }
  control.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  for (const type of ['change', 'blur', 'focusout'])
    control.dispatchEvent(new Event(type, { bubbles: type !== 'blur' }));
}

function select(control: HTMLSelectElement, values: string[]): void {
  const wanted = new Set(values);
  // Of two options with one value, a disabled one would not be sent.
  const options = [...control.options].sort(
    (a, b) => Number(a.matches(':disabled')) - Number(b.matches(':disabled')),
  );
  control.selectedIndex = -1;
  for (const option of options) if (wanted.delete(option.value)) option.selected = true;
}
