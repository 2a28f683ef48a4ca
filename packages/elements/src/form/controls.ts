import { builtIn, hasAttr } from '../markup/dom.js';
import { type Field, isCheckable, isSelect } from '../markup/fields.js';

/** An input, select, textarea or custom field. */
export type Control = HTMLInputElement;
export type State = string | boolean | string[];

export const controlsIn = (form: HTMLFormElement): Control[] =>
  [...builtIn(form, 'elements')].filter((control) => !control.matches('fieldset,output,object')) as Control[];

export const controlName = (control: Element): string => control.getAttribute('name') ?? '';

export const invalidControls = (form: HTMLFormElement): Control[] =>
  controlsIn(form).filter((control) => control.matches(':invalid'));

export function stateOf(control: Control): State {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value);
  if (isSelect(control)) return [control.value ?? []].flat().filter(Boolean).map(String);
  return isCheckable(control) ? control.checked : String(control.value ?? '');
}

/** What a field holds, as the values that it would send. Blank ones are left out. */
export function valuesOf({ controls, widget }: Field<Control>): string[] {
  const valuesIn = (control: Control): State =>
    isCheckable(control) ? (control.checked ? tickValue(control) : []) : stateOf(control);
  return (widget?.get() ?? (controls.flatMap(valuesIn) as string[])).filter(Boolean);
}

/** What a checkbox or a radio button sends when it is ticked. */
export const tickValue = (control: Control): string => control.getAttribute('value') ?? 'on';

export const isSameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/**
 * Changes a control as a person would, with the events that page scripts listen for. If a listener of `input`
 * makes something else of the value, `holds` says so, and the page is not told that the change is final.
 */
export function enterState(control: Control, state: State, holds = (): boolean => true): void {
  if (isSameJson(stateOf(control), state)) return;
  // A custom field that has a control of its own inside tells the page by itself.
  const inner = isSelect(control) ? null : control.shadowRoot?.querySelector<Control>('input,textarea');
  const target = inner ?? control;
  // Past any setter that a framework put on the element to ignore its own writes.
  if (typeof state === 'string') Reflect.set(Object.getPrototypeOf(target), 'value', state, target);
  else if (Array.isArray(state)) select(control, state);
  else if (target instanceof HTMLInputElement && (state || target.type === 'checkbox')) return target.click();
  else {
    control.checked = state;
    // A radio button that loses its mark sends nothing.
    if (control.type === 'radio') return;
  }
  target.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  // Older scripts, such as date pickers, follow typing by its keys.
  if (typeof state === 'string')
    target.dispatchEvent(new KeyboardEvent('keyup', { bubbles: true, composed: true, key: 'Unidentified' }));
  if (!holds()) return;
  // A library of custom fields has events of its own, named after its prefix: `sl-change` for `<sl-select>`.
  const own = !inner && control.localName.includes('-') ? [control.localName.replace(/-.*/, '-change')] : [];
  for (const type of ['change', ...own, 'blur', 'focusout'])
    target.dispatchEvent(new Event(type, { bubbles: type !== 'blur' }));
}

function select(control: Control | HTMLSelectElement, values: string[]): void {
  if (!(control instanceof HTMLSelectElement))
    return void Reflect.set(control, 'value', hasAttr(control, 'multiple') ? values : (values[0] ?? ''));
  const wanted = new Set(values);
  // Of two options with one value, a disabled one would not be sent.
  const options = [...control.options].sort(
    (a, b) => Number(a.matches(':disabled')) - Number(b.matches(':disabled')),
  );
  control.selectedIndex = -1;
  for (const option of options) if (wanted.delete(option.value)) option.selected = true;
}
