import type { JsonSchema } from '../../../runtime/src/types.js';
import { attr, closest, collapseSpaces, hasAttr, type MarkupElement, type PageLookups } from './dom.js';
import {
  type Choice,
  choicesIn,
  dependentSelects,
  type Field,
  isCheckable,
  isRequired,
  isSelect,
} from './fields.js';
import { groupLabel, groupOf, labelOf, referredText, tableLabels } from './labels.js';
import { controlType, isPrivateName } from './control-kinds.js';
import { valueSchema } from './value-schema.js';

/** Longer defaults and longer lists of options would use up the space that hosts allow for a page's tools. */
const LONGEST_DEFAULT = 200;
const MOST_CHOICES = 300;

/** What is known about one input property. `propertySchema` turns it into JSON Schema. */
export interface FieldProperty {
  /** The schema of the value, or of each item if `list` is set. */
  value: JsonSchema;
  list?: JsonSchema;
  /** Maps each option's value to its label. Other values are allowed only if `open` is set. */
  choices: Map<string, string>;
  open?: boolean;
  notes: string[];
  required: boolean;
  default?: unknown;
  describe?(): string[];
  /** The constraints that a `<webmcp-param>` adds, which no control checks. */
  rules?: JsonSchema;
}

export function labelsByValue(choices: Choice[]): Map<string, string> {
  const labels = new Map<string, string>();
  for (const { value, label } of choices) {
    const known = labels.get(value);
    labels.set(value, known && known !== label ? `${known} / ${label}` : label);
  }
  return labels;
}

/** Whether a field is a single checkbox, which agents see as a boolean. */
export function isFlag({ controls, widget }: Field): boolean {
  return !widget && controls.length === 1 && controlType(controls[0]!) === 'checkbox';
}

export function fieldProperty(field: Field, page: PageLookups): FieldProperty {
  const { controls, widget } = field;
  const first = controls[0]!;
  const property: FieldProperty = {
    value: { type: 'string' },
    choices: new Map(),
    notes: [],
    required: controls.some(isRequired),
    describe: () => describeField(field, page),
  };
  const typed = controls.filter((control) => !isCheckable(control) && !isSelect(control));
  const choices = controls.flatMap((control) => (typed.includes(control) ? [] : choicesIn(control, page)));
  property.choices = labelsByValue(choices);
  if (isFlag(field)) {
    const isTicked = hasAttr(first, 'checked');
    return {
      ...property,
      value: { type: 'boolean' },
      required: property.required && !isTicked,
      default: isTicked || undefined,
    };
  }
  property.open = typed.length > 0 || dependentSelects.has(first);
  if (typed.length === controls.length) {
    property.value = valueSchema(first, property.notes);
    const list = attr(first, 'list');
    const suggested = list
      ? page.lookUp(first, 'id', list).flatMap((datalist) => choicesIn(datalist, page))
      : [];
    property.choices = labelsByValue(suggested);
  }

  const isSet = controls.some(
    (control) => controlType(control) === 'checkbox' || (isSelect(control) && hasAttr(control, 'multiple')),
  );
  const places = controls.filter((control) => !isCheckable(control)).length;
  if (isSet || widget?.schema?.isList) property.list = { uniqueItems: true };
  else if (places > 1) property.list = { maxItems: places };

  if (widget) {
    const { format, isSearched, note } = widget.schema ?? {};
    property.choices = widget.choices ?? new Map();
    property.open = !widget.choices;
    if (format) property.value = { type: 'string', format };
    property.notes.push(isSearched ? 'Give the label of an option, to search for' : (note ?? ''));
  }

  const widgetDefault = widget?.schema?.default;
  const initial =
    widgetDefault === undefined ? writtenValues(controls, choices, page) : [widgetDefault].flat();
  return withDefault(property, field.name, initial);
}

/** Makes the values that a field starts with its `default`, unless they are long or private. */
function withDefault(property: FieldProperty, name: string, initial: (string | null)[]): FieldProperty {
  const defaults = initial
    .filter(Boolean)
    .map((value) => (property.value.type === 'string' ? value : Number(value)))
    .filter((value) => !Number.isNaN(value));
  if (!defaults.length) return property;
  // A field that is filled in already need not be given again.
  property.required = false;
  if (String(defaults).length > LONGEST_DEFAULT || isPrivateName(name))
    property.notes.push('Filled in already');
  else property.default = property.list ? defaults : defaults.at(-1);
  return property;
}

/** The values that a field starts with. */
function writtenValues(controls: MarkupElement[], choices: Choice[], page: PageLookups): (string | null)[] {
  const picked = choices.filter(({ element }) => hasAttr(element, 'checked') || hasAttr(element, 'selected'));
  return controls.flatMap((control) => {
    const scripted = isCheckable(control) ? undefined : page.scriptedValue?.(control);
    if (scripted !== undefined) return scripted;
    if (!isCheckable(control) && control.localName !== 'select')
      return control.localName === 'textarea' ? control.textContent : attr(control, 'value');
    return picked.filter(({ element }) => control.contains(element)).map(({ value }) => value);
  });
}

/** Returns a field's label, preceded by the label of its group. */
export function fieldLabel({ controls, widget }: Field, page: PageLookups): string {
  const first = controls[0]!;
  const group = groupOf(first);
  const isGroup = controls.length > 1 && isCheckable(first);
  const written = isGroup ? '' : labelOf(first, page) || (widget ? labelOf(widget.face, page) : '');
  const [column, row] = written ? [] : tableLabels(first);
  const own = written.replace(/[ :*]+$/, '') || (isGroup ? column : [row, column].filter(Boolean).join(': '));
  return [group && groupLabel(group, page), own].filter(Boolean).join(': ');
}

function describeField(field: Field, page: PageLookups): string[] {
  const first = field.controls[0]!;
  const source: MarkupElement | null =
    (field.controls.length > 1 && closest(first, 'fieldset[toolparamdescription]')) || first;
  const written = collapseSpaces(attr(source, 'toolparamdescription'));
  if (written) return [written];
  return [
    fieldLabel(field, page),
    referredText(first, 'aria-describedby', page),
    ...['aria-description', 'title', 'placeholder'].map((name) => collapseSpaces(attr(first, name))),
  ];
}

export function propertySchema({
  value,
  list,
  choices,
  open,
  notes,
  describe,
  rules,
  ...rest
}: FieldProperty): JsonSchema {
  if (choices.size > MOST_CHOICES) notes = [...notes, `One of ${choices.size} options: give its label`];
  if (value.type === 'boolean' || choices.size > MOST_CHOICES) choices = new Map();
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
    ...rules,
  };
}
