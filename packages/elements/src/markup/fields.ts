import {
  addTo,
  all,
  attr,
  closest,
  collapse,
  has,
  IGNORED,
  type MarkupElement,
  matches,
  type Page,
} from './dom.js';
import { labelOf, wordsOf } from './labels.js';
import { isFreeText, isHoneypot, isSecret, typeOf } from './secrets.js';

/** The controls of one name that an agent may fill. */
export interface Field<E = MarkupElement> {
  name: string;
  controls: E[];
}

export interface Choice<E = MarkupElement> {
  value: string;
  label: string;
  element: E;
}

export interface FormParts<E = MarkupElement> {
  fields: Field<E>[];
  /** Controls that people see and cannot change. */
  readOnly: E[];
  /** Submit buttons, disabled ones too. */
  buttons: E[];
  hidden: E[];
}

/** Selects whose options were seen to depend on another field. What they offer now is no limit. */
export const dependentSelects: WeakSet<MarkupElement> = new WeakSet();

const NOT_A_FIELD = /^(fieldset|output|object|reset|button)$/;

export const isDisabled = (element: MarkupElement): boolean => matches(element, ':disabled');
/** ASP.NET marks every checkbox, as `false` is a value to it. */
export const isRequired = (control: MarkupElement): boolean =>
  matches(control, '[required],[aria-required=true],[data-val-required]:not([type=checkbox])');
export const isCheckable = (control: MarkupElement): boolean => /^(checkbox|radio)$/.test(typeOf(control));

/** Sorts a form's controls by what an agent may do with them. Secrets and honeypots are in no list. */
export function readForm<E extends MarkupElement>(form: E, page: Page): FormParts<E> {
  const parts: FormParts<E> = { fields: [], readOnly: [], buttons: [], hidden: [] };
  const shown: [E, string][] = [];
  for (const control of page.controlsOf(form) as E[]) {
    const type = typeOf(control);
    if (NOT_A_FIELD.test(type) || closest(control, IGNORED)) continue;
    if (type === 'hidden') parts.hidden.push(control);
    else shown.push([control, type]);
  }
  const byName = new Map<string, E[]>();
  shown.forEach(([control, type], index) => {
    const name = attr(control, 'name');
    if (type === 'submit' || type === 'image') return parts.buttons.push(control);
    if (!name || isSecret(control, type) || isDisabled(control)) return;
    const neighbours = [shown[index - 1]?.[0], shown[index + 1]?.[0]];
    if (isFreeText(type) && !has(control, 'required') && isHoneypot(control, neighbours, page)) return;
    if (has(control, 'readonly') && !/^(select|checkbox|radio|range|color)$/.test(type))
      parts.readOnly.push(control);
    else addTo(byName, name, control);
  });
  for (const [name, controls] of byName) parts.fields.push({ name, controls });
  return parts;
}

/** What a person could pick in a select, or the one value of a checkbox or radio button. */
export function choicesOf<E extends MarkupElement>(control: E, page: Page): Choice<E>[] {
  if (isCheckable(control))
    return [{ value: attr(control, 'value') ?? 'on', label: labelOf(control, page), element: control }];
  return all<E>(control, 'option')
    .filter((option) => !isDisabled(option) && !closest(option, `option[hidden],${IGNORED}`))
    .map((option) => {
      const text = collapse(option.textContent);
      return { value: attr(option, 'value') ?? text, label: attr(option, 'label') || text, element: option };
    })
    .filter(({ value }) => value || !isRequired(control));
}

function buttonLabel(button: MarkupElement, page: Page): string {
  return (
    labelOf(button, page) ||
    wordsOf(button) ||
    attr(button, 'alt') ||
    attr(button, 'value') ||
    attr(button, 'title') ||
    'Submit'
  );
}

/** The property through which an agent picks among a form's submit buttons, if they do different things. */
export function buttonChoice<E extends MarkupElement>(
  { buttons, fields }: FormParts<E>,
  page: Page,
): { name: string; choices: Choice<E>[] } | undefined {
  if (buttons.length < 2) return undefined;
  const names = new Set(buttons.map((button) => attr(button, 'name')));
  const shared =
    names.size === 1 && new Set(buttons.map((button) => attr(button, 'value'))).size > 1 && [...names][0];
  const byEffect = new Map<string, Choice<E>>();
  const values = new Set<string>();
  for (const element of buttons) {
    const label = buttonLabel(element, page);
    const effect = [
      label,
      ...['name', 'value', 'formaction', 'formmethod'].map((name) => attr(element, name)),
    ].join();
    const twin = byEffect.get(effect);
    if (twin && isDisabled(twin.element)) twin.element = element;
    if (twin) continue;
    let value = (shared && attr(element, 'value')) || label;
    if (values.has(value)) value += ` ${values.size + 1}`;
    values.add(value);
    byEffect.set(effect, { value, label, element });
  }
  let name = shared || 'submit';
  while (fields.some((field) => field.name === name)) name += '_button';
  return values.size > 1 ? { name, choices: [...byEffect.values()] } : undefined;
}
