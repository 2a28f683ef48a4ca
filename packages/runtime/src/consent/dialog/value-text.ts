import { format } from '../ui/locale.js';
import type { DialogStrings } from './strings.js';

/** Inside the site's question, a value is cut after this many characters. The list of details has all of it. */
export const LONGEST_INLINE = 80;

export function textOf(value: unknown, strings: DialogStrings): string {
  if (typeof value === 'boolean') return value ? strings.yes : strings.no;
  if (typeof value === 'string') return value;
  // Words with no comma of their own read better without JSON's brackets and quotes.
  if (
    Array.isArray(value) &&
    value.every((item) => /string|number/.test(typeof item) && /^[^,]+$/.test(item))
  )
    return value.join(', ');
  const json = JSON.stringify(value ?? {});
  return json === '{}' ? '' : json;
}

export function blankOf(value: unknown, strings: DialogStrings): string {
  return value == null ? strings.missing : strings.empty;
}

export function lengthOf(text: string, strings: DialogStrings): string {
  return format(strings.length, { count: [...text].length });
}
