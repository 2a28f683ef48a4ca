import {
  attr,
  closest,
  collapseSpaces,
  hasAttr,
  IGNORED,
  type MarkupElement,
  matches,
  type PageLookups,
  queryAll,
  type Widget,
} from './dom.js';
import { choiceLabel, labelOf, labelText } from './labels.js';
import { controlType, isFreeText, isHoneypot, isSecret } from './control-kinds.js';

/** One field that an agent may fill in, made of all the controls that share its name. */
export interface Field<E = MarkupElement> {
  name: string;
  controls: E[];
  widget?: Widget<E>;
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
  /** The submit buttons, including disabled ones. */
  buttons: E[];
  hidden: E[];
  /** Passwords, card fields, one-time codes and files. */
  secrets: E[];
}

/** The selects whose options changed when another field was filled in. Their schemas allow any value. */
export const dependentSelects: WeakSet<MarkupElement> = new WeakSet();

/** Matches a field in a template row that a script copies, such as Django's `lines-__prefix__-qty`. */
const TEMPLATE_NAME = /[-_[.](__\w+__|new_record|\$?\{+\w+\}+)[-_\].]/i;

const NOT_A_FIELD = /^(fieldset|output|object|reset|button)$/;

export const isDisabled = (element: MarkupElement): boolean => matches(element, ':disabled');
/** ASP.NET puts `data-val-required` on every checkbox, so there it does not mean that the box must be ticked. */
export const isRequired = (control: MarkupElement): boolean =>
  matches(control, '[required],[aria-required=true],[data-val-required]:not([type=checkbox])');
export const isCheckable = (control: MarkupElement): boolean =>
  /^(checkbox|radio)$/.test(controlType(control));

/** Finds the options of a select, or the custom elements that are the options of a custom select or radio group. */
const optionElements = <E extends MarkupElement>(control: E): E[] =>
  control.localName.includes('-')
    ? queryAll<E>(control, '[value]').filter(({ localName }) =>
        /(option|radio|radio-button|item)$/.test(localName),
      )
    : queryAll<E>(control, 'option');

export const isSelect = (control: MarkupElement): boolean =>
  control.localName === 'select' || (control.localName.includes('-') && optionElements(control).length > 0);

/** Whether a select has no options yet, as when another field is going to load them. */
export const awaitsOptions = (control: MarkupElement): boolean =>
  control.localName === 'select' && !control.querySelector('option:not([value=""])');

/**
 * Sorts a form's controls by what an agent may do with them. Honeypots are left out. `custom` holds the widgets
 * from `tool.fields`, which replace any detected widget of the same name.
 */
export function readFormParts<E extends MarkupElement>(
  form: E,
  page: PageLookups,
  custom: Widget[] = [],
): FormParts<E> {
  const parts: FormParts<E> = { fields: [], readOnly: [], buttons: [], hidden: [], secrets: [] };
  const found = (page.widgetsOf?.(form) ?? []).filter(({ name }) => !custom.some((own) => own.name === name));
  const widgets = [...custom, ...found] as Widget<E>[];
  const owners = new Map(
    widgets.flatMap((widget) => widget.controls.map((control) => [control, widget] as const)),
  );
  const shown: [E, string][] = [];
  for (const control of page.controlsOf(form) as E[]) {
    const type = controlType(control);
    if (
      NOT_A_FIELD.test(type) ||
      closest(control, IGNORED) ||
      TEMPLATE_NAME.test(attr(control, 'name') ?? '')
    )
      continue;
    if (type === 'hidden' && !owners.has(control)) parts.hidden.push(control);
    else shown.push([control, type]);
  }
  const byName = new Map<string, Field<E>>();
  const addWidget = (widget: Widget<E>): unknown =>
    byName.set(widget.name, {
      name: widget.name,
      controls: widget.controls.length ? widget.controls.slice(0, 1) : [widget.face],
      widget,
    });
  shown.forEach(([control, type], index) => {
    const name = attr(control, 'name');
    if (type === 'submit' || type === 'image') return parts.buttons.push(control);
    if (isDisabled(control) && !awaitsOptions(control)) return;
    if (isSecret(control, type)) return parts.secrets.push(control);
    if (owners.has(control)) return addWidget(owners.get(control)!);
    const neighbours = [shown[index - 1]?.[0], shown[index + 1]?.[0]];
    if (!name || (isFreeText(type) && !hasAttr(control, 'required') && isHoneypot(control, neighbours, page)))
      return;
    if (hasAttr(control, 'readonly') && !/^(select|checkbox|radio|range|color)$/.test(type))
      parts.readOnly.push(control);
    else if (!byName.get(name)?.controls.push(control)) byName.set(name, { name, controls: [control] });
  });
  for (const widget of widgets) if (!widget.controls.length) addWidget(widget);
  parts.fields = [...byName.values()];
  return parts;
}

/** Lists the options that a person could pick in a select, or the one value of a checkbox or radio button. */
export function choicesIn<E extends MarkupElement>(control: E, page: PageLookups): Choice<E>[] {
  if (isCheckable(control))
    return [
      {
        value: attr(control, 'value') ?? 'on',
        label: choiceLabel(control, page),
        element: control,
      },
    ];
  return optionElements(control)
    .filter((option) => !matches(option, ':disabled,[disabled],[hidden]') && !closest(option, IGNORED))
    .map((option) => {
      const text = collapseSpaces(option.textContent);
      return { value: attr(option, 'value') ?? text, label: attr(option, 'label') || text, element: option };
    })
    .filter(({ value }) => value || !isRequired(control));
}

export function buttonLabel(button: MarkupElement, page: PageLookups): string {
  return (
    labelOf(button, page) ||
    labelText(button) ||
    attr(button, 'alt') ||
    attr(button, 'value') ||
    attr(button, 'title') ||
    'Submit'
  );
}

/** Describes the property with which an agent picks a submit button, if the form's buttons do different things. */
export function buttonChoice<E extends MarkupElement>(
  { buttons, fields }: FormParts<E>,
  page: PageLookups,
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
