import type { ShownField } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import type { Page } from '../markup/dom.js';
import { fieldLabel, isFlag } from '../markup/field-schema.js';
import { choicesOf, type Field, type FormParts, isCheckable } from '../markup/fields.js';
import { isSecret } from '../markup/secrets.js';
import { TOKEN_NAME } from '../page/redaction.js';
import { type Control, nameOf, stateOf } from './controls.js';

/** What the form will really send, whoever put it there, for the dialog. */
export function shownFields(
  { fields, readOnly, hidden }: FormParts<Control>,
  input: Input,
  page: Page,
): ShownField[] {
  const visible = [...fields, ...readOnly.map((control) => ({ name: nameOf(control), controls: [control] }))];
  const shown = visible.map((field): ShownField => {
    const described = describe(field, page);
    const isBlank = !String(described.value || '') && !Object.hasOwn(input, field.name);
    return {
      name: field.name,
      label: fieldLabel(field, page) || undefined,
      ...described,
      placeholderOnly: isBlank,
    };
  });
  const names = new Set(shown.map(({ name }) => name));
  const unseen = hidden.filter(
    (control) => !names.has(control.name) && !TOKEN_NAME.test(control.name) && !isSecret(control),
  );
  return [...shown, ...unseen.map(({ name, value }) => ({ name, value, placeholderOnly: true }))];
}

function describe(field: Field<Control>, page: Page): Pick<ShownField, 'value' | 'valueLabel'> {
  const { controls } = field;
  if (isFlag(field)) return { value: controls[0]!.checked };
  const values = controls
    .flatMap((control) =>
      isCheckable(control) ? (control.checked ? control.value : []) : (stateOf(control) as string | string[]),
    )
    .filter(Boolean);
  const choices = controls
    .flatMap((control) => choicesOf(control, page))
    .filter(({ value, label }) => label && label !== value && values.includes(value));
  return {
    value: values.length > 1 ? values : (values[0] ?? ''),
    valueLabel: choices.map(({ label }) => label).join(', ') || undefined,
  };
}
