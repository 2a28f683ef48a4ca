import type { ShownField } from '../../../runtime/src/tool.js';
import type { PageLookups } from '../markup/dom.js';
import { fieldLabel, isFlag } from '../markup/field-schema.js';
import type { Field, FormParts } from '../markup/fields.js';
import { isSecret, TOKEN_NAME } from '../markup/control-kinds.js';
import { type Control, controlName, valuesOf } from './controls.js';
import { type Assignment, holdsValues, optionsOf } from './assignments.js';

/** A row of the dialog, with the field and the values that it stands for. */
export interface ShownRow extends ShownField {
  field: Field<Control>;
  values: string[];
}

/** Lists what the form will send. Until the form is filled in, the call's values replace those of its fields. */
export function shownRows(
  { fields, readOnly, hidden }: FormParts<Control>,
  assignments: Assignment[],
  isFilled: boolean,
  page: PageLookups,
): ShownRow[] {
  const byName = new Map(assignments.map((assignment) => [assignment.field.name, assignment]));
  const names = new Set(fields.map(({ name }) => name));
  const others = [...readOnly, ...hidden]
    .filter(
      (control) =>
        !names.has(controlName(control)) && !TOKEN_NAME.test(controlName(control)) && !isSecret(control),
    )
    .map((control): Field<Control> => ({ name: controlName(control), controls: [control] }));
  return [...fields, ...others].map((field) => {
    const assignment = byName.get(field.name);
    const isLaidOver = assignment && !isFilled;
    const values = isLaidOver ? assignment.values.filter(Boolean) : valuesOf(field);
    const isUnseen = !field.widget && field.controls[0]!.type === 'hidden';
    const options = optionsOf(field, page);
    const labels = options
      ? values.map((value) => options.get(value) || value)
      : isLaidOver
        ? []
        : field.widget?.labels?.();
    return {
      field,
      values,
      name: field.name,
      label: fieldLabel(field, page) || undefined,
      value: isFlag(field) ? values.length > 0 : values.length > 1 ? values : (values[0] ?? ''),
      valueLabel: (!isFlag(field) && labels?.join(', ')) || undefined,
      previous: assignment?.before.length === 1 ? assignment.before[0] : undefined,
      placeholderOnly: assignment ? assignment.isFixed && isUnseen : isUnseen || !values.length,
    };
  });
}

/** Replaces each row with its approved version if the two mean the same, so that formatting is not seen as a change. */
export function keepingApproved(rows: ShownRow[], approved: ShownRow[]): ShownRow[] {
  const byName = new Map(approved.map((row) => [row.name, row]));
  const fold = (text = ''): string => text.toLowerCase().trim();
  return rows.map((row) => {
    const old = byName.get(row.name);
    // For a searched option the dialog showed the agent's label, because its value was not known yet.
    const isByLabel = row.valueLabel && fold(old?.values.join(', ')) === fold(row.valueLabel);
    const labelsOf = ({ valueLabel = '' }: ShownRow): string => String(valueLabel.split(', ').sort());
    return old &&
      (isByLabel || (holdsValues(row.field, old.values, row.values) && labelsOf(old) === labelsOf(row)))
      ? old
      : row;
  });
}
