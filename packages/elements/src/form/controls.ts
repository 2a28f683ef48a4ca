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

/** Returns the values that a field would send, without blank ones. */
export function valuesOf({ controls, widget }: Field<Control>): string[] {
  const valuesIn = (control: Control): State =>
    isCheckable(control) ? (control.checked ? tickValue(control) : []) : stateOf(control);
  return (widget?.get() ?? (controls.flatMap(valuesIn) as string[])).filter(Boolean);
}

/** What a checkbox or a radio button sends when it is ticked. */
export const tickValue = (control: Control): string => control.getAttribute('value') ?? 'on';

export const isSameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/**
 * Changes a control as a person would, with the events that page scripts listen for. If an `input` listener alters
 * the value, `holds` returns false, and no `change` event tells the page to accept the wrong value.
 */
export function enterState(control: Control, state: State, holds = (): boolean => true): void {
  if (isSameJson(stateOf(control), state)) return;
  // When a custom field wraps a native control, writing to that control makes the field send its own events.
  const inner = isSelect(control) ? null : control.shadowRoot?.querySelector<Control>('input,textarea');
  const target = inner ?? control;
  // Frameworks such as React put a setter on the element and ignore the values set through it, so this bypasses it.
  if (typeof state === 'string') Reflect.set(Object.getPrototypeOf(target), 'value', state, target);
  else if (Array.isArray(state)) select(control, state);
  else if (target instanceof HTMLInputElement && (state || target.type === 'checkbox')) return target.click();
  else {
    control.checked = state;
    // Browsers send no event when a radio button becomes unchecked.
    if (control.type === 'radio') return;
  }
  target.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  // Older scripts, such as date pickers, listen for `keyup` instead of `input`.
  if (typeof state === 'string')
    target.dispatchEvent(new KeyboardEvent('keyup', { bubbles: true, composed: true, key: 'Unidentified' }));
  if (!holds()) return;
  // Component libraries name their change event after their tag prefix, such as `sl-change` for `<sl-select>`.
  const own = !inner && control.localName.includes('-') ? [control.localName.replace(/-.*/, '-change')] : [];
  for (const type of ['change', ...own, 'blur', 'focusout'])
    target.dispatchEvent(new Event(type, { bubbles: type !== 'blur' }));
}

function select(control: Control | HTMLSelectElement, values: string[]): void {
  if (!(control instanceof HTMLSelectElement))
    return void Reflect.set(control, 'value', hasAttr(control, 'multiple') ? values : (values[0] ?? ''));
  const wanted = new Set(values);
  // If two options share a value, the enabled one must be chosen, because a disabled option is not sent.
  const options = [...control.options].sort(
    (a, b) => Number(a.matches(':disabled')) - Number(b.matches(':disabled')),
  );
  control.selectedIndex = -1;
  for (const option of options) if (wanted.delete(option.value)) option.selected = true;
}
