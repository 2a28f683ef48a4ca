import type { JsonSchema } from '../../../runtime/src/types.js';
import { paramSchema } from './declared-schema.js';
import { attr, hasAttr, type MarkupElement, type PageLookups } from './dom.js';
import { MarkupFault } from './fault.js';
import { fieldProperty, type FieldProperty, labelsByValue, propertySchema } from './field-schema.js';
import { isRequired } from './fields.js';
import type { FormOffer } from './form-offer.js';

export function formProperties(
  { offered, buttons, parts }: FormOffer,
  page: PageLookups,
): Map<string, FieldProperty> {
  const properties = new Map(offered.map((field) => [field.name, fieldProperty(field, page)]));
  // A button such as "Save draft" accepts an unfinished form, so no field can be required in the schema.
  if (
    parts.buttons.length > 1 &&
    buttons?.choices.some(({ element }) => hasAttr(element, 'formnovalidate'))
  ) {
    for (const property of properties.values()) {
      if (property.required) property.notes.push('Required to finish');
      property.required = false;
    }
  }
  // The agent must always name the button, because filling may enable one that is disabled now.
  if (buttons) {
    const choices = labelsByValue(buttons.choices);
    properties.set(buttons.name, {
      value: { type: 'string' },
      choices,
      notes: ['The button to press'],
      required: true,
    });
  }
  for (const { name, param } of [...offered, ...(buttons ? [buttons] : [])])
    if (param) override(properties.get(name)!, param);
  return properties;
}

/** Overrides a field's property with the attributes of the `<webmcp-param>` that names it. */
function override(property: FieldProperty, param: MarkupElement): void {
  const { type, format } = property.value;
  if (format === 'date' && (hasAttr(param, 'min') || hasAttr(param, 'max')))
    throw new MarkupFault('param-value', param, hasAttr(param, 'min') ? 'min' : 'max');
  const {
    description,
    type: _,
    default: __,
    items,
    ...written
  } = paramSchema(param, property.list ? 'array' : String(type));
  const options = ((items ?? written) as JsonSchema).enum;
  const labels = property.choices;
  if (options) {
    if (labels.size && !property.open && !options.every((option) => labels.has(String(option))))
      throw new MarkupFault('param-value', param, 'options');
    Object.assign(property, {
      open: false,
      choices: new Map(options.map((option) => [String(option), labels.get(String(option)) ?? ''])),
    });
  }
  property.rules = JSON.parse(JSON.stringify({ ...written, items }));
  property.required ||= hasAttr(param, 'required');
  if (hasAttr(param, 'required')) property.default = undefined;
  if (description) property.describe = () => [description];
}

/**
 * Builds the schema that agents see, and a looser one for the runtime to check. The controls check the rest at the
 * time of the call, because their options and limits can change.
 */
export function formInput(properties: Map<string, FieldProperty>): {
  inputSchema: JsonSchema;
  checkedSchema: JsonSchema;
} {
  const entries = [...properties];
  const objectOf = (schemaOf: (property: FieldProperty) => JsonSchema): JsonSchema => ({
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, property]) => [name, schemaOf(property)])),
    required: entries.filter(([, { required }]) => required).map(([name]) => name),
    additionalProperties: false,
  });
  const typeOnly = ({ value, list, rules }: FieldProperty): JsonSchema => {
    const item = { type: value.type === 'integer' ? 'number' : value.type };
    return { ...(list ? { type: 'array', items: item, ...list } : item), ...rules };
  };
  return { inputSchema: objectOf(propertySchema), checkedSchema: objectOf(typeOnly) };
}

/** The required fields that are empty, and that the agent has no way to fill in. */
export function unfillableFields({ parts, offered, fixed }: FormOffer, page: PageLookups): string[] {
  const reached = new Set([...offered, ...fixed.map(([field]) => field)].map(({ name }) => name));
  const isCaptcha = (control: MarkupElement): boolean => CAPTCHA_NAME.test(attr(control, 'name') ?? '');
  const controls = [...parts.secrets, ...parts.readOnly, ...parts.hidden].filter(
    (control) =>
      (isRequired(control) || isCaptcha(control)) && !attr(control, 'value') && !control.textContent,
  );
  const fields = parts.fields
    .filter(({ name }) => !reached.has(name))
    .filter((field) => fieldProperty(field, page).required);
  return [
    ...controls.map((control) => attr(control, 'name') ?? ''),
    ...fields.map(({ name }) => name),
  ].filter((name) => name && !reached.has(name));
}

/** Matches the name of the field in which a captcha stores its token. */
export const CAPTCHA_NAME: RegExp =
  /captcha[-_]?(response|token|solution)|turnstile[-_]response|^(re|al|h)?(cap)?tcha$/i;
