import type { JsonSchema } from '../../../runtime/src/types.js';
import { attr, closest, collapse, has, type MarkupElement, type Page } from './dom.js';
import { type Choice, choicesOf, dependentSelects, type Field, isCheckable, isRequired } from './fields.js';
import { groupLabel, groupOf, labelOf, referredWords } from './labels.js';
import { typeOf } from './secrets.js';
import { valueSchema } from './value-schema.js';

/** One input property, before its words are put together. */
export interface Property {
  /** Of the value, or of each item if `list` is set. */
  value: JsonSchema;
  list?: JsonSchema;
  /** Labels by value. Unless `open`, no other value is allowed. */
  choices: Map<string, string>;
  open?: boolean;
  notes: string[];
  required: boolean;
  default?: unknown;
  describe?(): string[];
}

export function labelsByValue(choices: Choice[]): Map<string, string> {
  const labels = new Map<string, string>();
  for (const { value, label } of choices) {
    const known = labels.get(value);
    labels.set(value, known && known !== label ? `${known} / ${label}` : label);
  }
  return labels;
}

export function isFlag({ controls }: Field): boolean {
  return controls.length === 1 && typeOf(controls[0]!) === 'checkbox';
}

export function fieldProperty(field: Field, page: Page): Property {
  const { controls } = field;
  const first = controls[0]!;
  const property: Property = {
    value: { type: 'string' },
    choices: new Map(),
    notes: [],
    required: controls.some(isRequired),
    describe: () => describeField(field, page),
  };
  const typed = controls.filter((control) => !isCheckable(control) && control.localName !== 'select');
  const choices = controls.flatMap((control) => (typed.includes(control) ? [] : choicesOf(control, page)));
  property.choices = labelsByValue(choices);
  if (isFlag(field))
    return { ...property, value: { type: 'boolean' }, default: has(first, 'checked') || undefined };
  property.open = typed.length > 0 || dependentSelects.has(first);
  if (typed.length === controls.length) {
    property.value = valueSchema(first, property.notes);
    const list = attr(first, 'list');
    const suggested = list
      ? page.lookUp(first, 'id', list).flatMap((datalist) => choicesOf(datalist, page))
      : [];
    property.choices = labelsByValue(suggested);
  }

  const isSet = controls.some(
    (control) =>
      typeOf(control) === 'checkbox' || (control.localName === 'select' && has(control, 'multiple')),
  );
  const places = controls.filter((control) => !isCheckable(control)).length;
  if (isSet) property.list = { uniqueItems: true };
  else if (places > 1) property.list = { maxItems: places };

  const defaults = [
    ...choices
      .filter(({ element }) => has(element, 'checked') || has(element, 'selected'))
      .map(({ value }) => value),
    ...typed.map((control) =>
      control.localName === 'textarea' ? control.textContent : attr(control, 'value'),
    ),
  ]
    .filter(Boolean)
    .map((value) => (property.value.type === 'string' ? value : Number(value)))
    .filter((value) => !Number.isNaN(value));
  if (!defaults.length) return property;
  // A field that is filled in already need not be given again.
  return { ...property, required: false, default: property.list ? defaults : defaults.at(-1) };
}

/** What people know a field by: its label, after that of its group. */
export function fieldLabel({ controls }: Field, page: Page): string {
  const first = controls[0]!;
  const group = groupOf(first);
  const own = controls.length > 1 && isCheckable(first) ? '' : labelOf(first, page).replace(/[ :*]+$/, '');
  return [group && groupLabel(group, page), own].filter(Boolean).join(': ');
}

function describeField(field: Field, page: Page): string[] {
  const first = field.controls[0]!;
  const source: MarkupElement | null =
    (field.controls.length > 1 && closest(first, 'fieldset[toolparamdescription]')) || first;
  const written = collapse(attr(source, 'toolparamdescription'));
  if (written) return [written];
  return [
    fieldLabel(field, page),
    referredWords(first, 'aria-describedby', page),
    ...['aria-description', 'title', 'placeholder'].map((name) => collapse(attr(first, name))),
  ];
}

export function propertySchema({
  value,
  list,
  choices,
  open,
  notes,
  describe,
  ...rest
}: Property): JsonSchema {
  if (value.type === 'boolean') choices = new Map();
  // Model APIs refuse `const`, so labels go in the description and not in an `anyOf` with titles.
  const labels = [...choices]
    .filter(([choice, label]) => open || (label && label.toLowerCase() !== choice.toLowerCase()))
    .map(([choice, label]) => JSON.stringify(choice) + (label && label !== choice ? ` = ${label}` : ''));
  const options = labels.length ? `${open ? 'Suggestions' : 'Options'}: ${labels.join('; ')}` : '';
  const sentences = [...new Set([...(describe?.() ?? []), ...notes, options])].filter(Boolean);
  const item = open || !choices.size ? value : { ...value, enum: [...choices.keys()] };
  return {
    ...(list ? { type: 'array', items: item, ...list } : item),
    description:
      sentences
        .reduce((text, next) => text + (/[.!?。]$|^$/.test(text) ? '' : '.') + ' ' + next, '')
        .trim() || undefined,
    default: rest.default,
  };
}
