import type { JsonSchema } from '../../../runtime/src/types.js';
import { has, type MarkupElement, type Page } from './dom.js';
import { fieldProperty, labelsByValue, type Property, propertySchema } from './field-schema.js';
import { buttonChoice, type FormParts, isDisabled, readForm } from './fields.js';

export function formSchema(form: MarkupElement, page: Page): JsonSchema {
  return objectSchema(formProperties(readForm(form, page), page));
}

export function formProperties(parts: FormParts, page: Page): Map<string, Property> {
  const properties = new Map(parts.fields.map((field) => [field.name, fieldProperty(field, page)]));
  const choice = buttonChoice(parts, page);
  const enabled = choice?.choices.filter(({ element }) => !isDisabled(element));
  if (!choice || !enabled?.length) return properties;
  // "Save draft" takes an unfinished form, so what is required depends on the button.
  if (enabled.some(({ element }) => has(element, 'formnovalidate'))) {
    for (const property of properties.values()) {
      if (property.required) property.notes.push('Required to finish');
      property.required = false;
    }
  }
  return properties.set(choice.name, {
    value: { type: 'string' },
    choices: labelsByValue(enabled),
    notes: ['The button to press'],
    // While "Save" is disabled, "Delete" must not become the default.
    required: enabled.length > 1 || enabled[0] !== choice.choices[0],
  });
}

export function objectSchema(properties: Map<string, Property>): JsonSchema {
  const entries = [...properties];
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, property]) => [name, propertySchema(property)])),
    required: entries.filter(([, { required }]) => required).map(([name]) => name),
    additionalProperties: false,
  };
}
