import { attr, builtIn, type MarkupElement, type PageLookups } from './dom.js';
import type { FieldProperty } from './field-schema.js';
import { type FormParts, isDisabled, readFormParts } from './fields.js';
import { formProperties } from './form-schema.js';
import { type FormSettings, readFormOffer } from './form-offer.js';
import { ariaName, labelText } from './labels.js';

/**
 * Merges the properties of repeated forms, such as one "Add to cart" for each product. The `key` property picks the
 * form, and every other property allows whatever any of the forms allows.
 */
export function repeatedProperties(
  forms: MarkupElement[],
  key: string,
  settings: FormSettings,
  page: PageLookups,
): Map<string, FieldProperty> | undefined {
  const choices = new Map<string, string>();
  const merged = new Map<string, FieldProperty>();
  forms.forEach((form, index) => {
    const offer = readFormOffer(form, settings, page);
    const { parts } = offer;
    const value = formKeyOf(parts, key);
    if (value === undefined || choices.has(value)) return;
    const properties = formProperties(offer, page);
    properties.delete(key);
    // If its buttons are disabled and it has no required field that could enable them, the form is unavailable.
    const needsInput = [...properties.values()].some(({ required }) => required);
    if (parts.buttons.length && parts.buttons.every(isDisabled) && !needsInput) return;
    for (const [name, known] of merged) known.required &&= Boolean(properties.get(name)?.required);
    for (const [name, property] of properties) {
      if (merged.has(name)) widen(merged.get(name)!, property);
      else merged.set(name, { ...property, required: property.required && !choices.size });
    }
    choices.set(value, formLabel(form, [forms[index - 1], forms[index + 1]], page));
  });
  if (!choices.size) return undefined;
  const keyControl = keyControlOf(readFormParts(forms[0]!, page), key);
  const notes = [(keyControl && attr(keyControl, 'toolparamdescription')) || 'Which one to act on'];
  return new Map([[key, { value: { type: 'string' }, choices, notes, required: true }], ...merged]);
}

/** Returns the value of the field that identifies one of the repeated forms. */
export function formKeyOf(parts: FormParts, key: string): string | undefined {
  const control = keyControlOf(parts, key);
  return (control && attr(control, 'value')) ?? undefined;
}

function keyControlOf({ hidden, readOnly, buttons }: FormParts, key: string): MarkupElement | undefined {
  return [...hidden, ...readOnly, ...buttons].find((candidate) => attr(candidate, 'name') === key);
}

/** Names a repeated form by its ARIA label, or else by the nearest heading that no neighbouring form shares. */
export function formLabel(
  form: MarkupElement,
  neighbours: (MarkupElement | undefined)[],
  page: PageLookups,
): string {
  let label = ariaName(form, page);
  for (let box: MarkupElement | null = form; box && !label; box = builtIn(box, 'parentElement')) {
    if (
      box !== form &&
      (box.localName === 'webmcp-tool' || neighbours.some((other) => other && box!.contains(other)))
    )
      break;
    label = labelText(builtIn(box, 'querySelector').call(box, 'h1,h2,h3,h4,h5,h6,th,td') ?? undefined);
  }
  return label;
}

function widen(known: FieldProperty, other: FieldProperty): void {
  for (const [value, label] of other.choices) {
    const differs = known.choices.has(value) && known.choices.get(value) !== label;
    known.choices.set(value, differs ? '' : label);
  }
  known.open ||= other.open;
  if (other.list) known.list = known.list?.maxItems === other.list.maxItems ? other.list : {};
  known.notes = known.notes.filter((note) => other.notes.includes(note));
  if (String(known.default) !== String(other.default)) known.default = undefined;
  for (const [keyword, value] of Object.entries(known.value)) {
    const theirs = other.value[keyword];
    if (theirs === value) continue;
    const bound =
      /^m(in|ax)/.test(keyword) &&
      Math[keyword.slice(0, 3) as 'min' | 'max'](value as number, theirs as number);
    known.value[keyword] = Number.isFinite(bound) ? bound : undefined;
    if (keyword === 'type')
      known.value.type = value === 'string' || theirs === 'string' ? 'string' : 'number';
  }
}
