import type { ShownField } from '../../tool.js';
import type { JsonSchema } from '../../types.js';
import type { ConsentRequest } from '../request.js';
import { humanize } from '../ui/locale.js';

// Past these limits, values share one row of JSON, so that a huge input stays quick to lay out.
const MOST_FIELDS = 500;
const MOST_LEAVES = 100;
/** A nested value's row repeats its parent's label. An agent can make that label long, so it is limited too. */
const LONGEST_PARENT_LABEL = 200;

export interface Row extends ShownField {
  label: string;
}

/** The request's arguments, with the best label that each has. */
export function fieldsOf({ tool, input, fields }: ConsentRequest): Row[] {
  const given: ShownField[] = fields ?? Object.entries(input).map(([name, value]) => ({ name, value }));
  return given.map((field) => ({ ...field, label: field.label || labelOf(field.name, tool.inputSchema) }));
}

/** One row for each leaf of each field, such as "Lines › 1 › Qty". */
export function rowsOf(fields: Row[], schema?: JsonSchema): Row[] {
  let spareRows = MOST_FIELDS;
  const rows = fields.slice(0, MOST_FIELDS).flatMap((field) => {
    const leaves = leavesOf(field, schema?.properties?.[field.name]);
    if (leaves.length > Math.min(MOST_LEAVES, spareRows)) return [field];
    spareRows -= leaves.length;
    return leaves;
  });
  const rest = fields.slice(MOST_FIELDS).map(({ name, value }) => [name, value]);
  return rest.length ? [...rows, { name: '', label: '…', value: Object.fromEntries(rest) }] : rows;
}

/** The field that a placeholder names: `zip`, or `address.zip` inside an object. */
export function fieldAt(fields: Row[], path: string): Row | undefined {
  const exact = fields.find(({ name }) => name === path);
  if (exact) return exact;
  const [name, ...keys] = path.split('.');
  const root = fields.find((field) => field.name === name);
  const value = keys.reduce((parent, key) => new Map(Object.entries(parent ?? {})).get(key), root?.value);
  return root && { name: root.name, label: root.label, value };
}

function leavesOf(row: Row, schema?: JsonSchema): Row[] {
  const { value } = row;
  const entries = typeof value === 'object' && !row.valueLabel ? Object.entries(value ?? {}) : [];
  if (!entries.length || entries.length > MOST_LEAVES || row.label.length > LONGEST_PARENT_LABEL)
    return [row];
  const isList = Array.isArray(value);
  return entries.flatMap(([key, item], at) =>
    leavesOf(
      { name: row.name, label: `${row.label} › ${isList ? at + 1 : labelOf(key, schema)}`, value: item },
      isList ? schema?.items : schema?.properties?.[key],
    ),
  );
}

// A key that the schema does not list is the agent's own text, and is shown as it is.
function labelOf(name: string, parent?: JsonSchema): string {
  const properties = parent?.properties ?? {};
  return Object.hasOwn(properties, name) ? properties[name]?.title || humanize(name) : name;
}
