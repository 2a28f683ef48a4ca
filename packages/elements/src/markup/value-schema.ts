import type { JsonSchema } from '../../../runtime/src/types.js';
import { attr, hasAttr, keywordAttr, type MarkupElement, numberAttr } from './dom.js';
import { controlType, isFreeText } from './control-kinds.js';

/** The format of each kind of date input. The schema's pattern is built from it. */
const LAYOUTS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  time: 'hh:mm',
  'datetime-local': 'YYYY-MM-DDThh:mm',
};
const PARTS: Record<string, string> = {
  YYYY: '\\d{4}',
  MM: '(0[1-9]|1[0-2])',
  DD: '[0-3]\\d',
  ww: '(0[1-9]|[1-4]\\d|5[0-3])',
  hh: '([01]\\d|2[0-3])',
  mm: '[0-5]\\d',
  '[:ss]': '(:[0-5]\\d(\\.\\d{1,3})?)?',
};

/** Builds the schema of one typed value. Constraints that JSON Schema cannot express are added to `notes`. */
export function valueSchema(control: MarkupElement, notes: string[]): JsonSchema {
  const type = controlType(control);
  if (type === 'number' || type === 'range') return numberSchema(control, type === 'range', notes);
  if (type === 'color') return { type: 'string', pattern: '^#[0-9a-fA-F]{6}$' };
  if (isFreeText(type)) return textSchema(control, type, notes);
  return type in LAYOUTS ? dateSchema(control, type, notes) : { type: 'string' };
}

function numberSchema(control: MarkupElement, isRange: boolean, notes: string[]): JsonSchema {
  const min = numberAttr(control, 'min');
  const schema: JsonSchema = {
    type: 'number',
    minimum: min ?? (isRange ? 0 : undefined),
    maximum: numberAttr(control, 'max') ?? (isRange ? 100 : undefined),
  };
  if (keywordAttr(control, 'step') === 'any') return schema;
  const step = Math.max(numberAttr(control, 'step') ?? 0, 0) || 1;
  const base = min ?? numberAttr(control, 'value') ?? 0;
  if (Number.isInteger(step) && Number.isInteger(base)) schema.type = 'integer';
  if (Math.abs(base / step - Math.round(base / step)) > 1e-9) notes.push(`In steps of ${step} from ${base}`);
  else if (step !== 1) schema.multipleOf = step;
  return schema;
}

function textSchema(control: MarkupElement, type: string, notes: string[]): JsonSchema {
  const length = (name: string): number | undefined =>
    /^\d+$/.test(keywordAttr(control, name)) ? numberAttr(control, name) : undefined;
  const schema: JsonSchema = {
    type: 'string',
    minLength: length('minlength'),
    maxLength: length('maxlength'),
  };
  const isList = type === 'email' && hasAttr(control, 'multiple');
  if (isList) notes.push('Email addresses, separated by commas');
  else schema.format = { email: 'email', url: 'uri' }[type];
  const pattern = type === 'textarea' ? null : attr(control, 'pattern');
  // Browsers read a pattern with the v flag and ignore one that fails. JSON Schema has only the u flag.
  if (pattern !== null && compiles(pattern, 'v')) {
    if (isList || /&&|\[[^\]]*\[/.test(pattern) || !compiles(pattern, 'u'))
      notes.push(`Must match ${pattern}`);
    else schema.pattern = `^(?:${pattern})$`;
  }
  return schema;
}

export function compiles(pattern: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(pattern, flags));
  } catch {
    return false;
  }
}

function dateSchema(control: MarkupElement, type: string, notes: string[]): JsonSchema {
  const step = keywordAttr(control, 'step');
  const isTimed = type.includes('time');
  const layout = LAYOUTS[type] + (isTimed && Number(step) % 60 !== 0 ? '[:ss]' : '');
  const bounds = ['min', 'max']
    .filter((name) => attr(control, name))
    .map((name) => `${name} ${attr(control, name)}`);
  if (Number(step) > 1)
    bounds.push(`in steps of ${step} ${isTimed ? 'second' : type === 'date' ? 'day' : type}s`);
  notes.push([layout, ...bounds].join(', '));
  if (type === 'date') return { type: 'string', format: 'date' };
  return {
    type: 'string',
    pattern: `^${layout.replace(/YYYY|MM|DD|ww|hh|mm|\[:ss]/g, (part) => PARTS[part]!)}$`,
  };
}
