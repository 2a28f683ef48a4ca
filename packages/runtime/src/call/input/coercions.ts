import type { JsonSchema } from '../../types.js';
import { copyWithinLimits } from '../limits.js';
import { hasType } from './schema-nodes.js';

const DECIMAL = /^[+-]?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i;
/** A double keeps this many decimal digits. */
const EXACT_DIGITS = 15;
const LONGEST_FOLDED = 1000;

/** Lists the other values that a scalar could mean under this schema, such as 2 for `"2"`. */
export function coercionsOf(value: unknown, node: JsonSchema): unknown[] {
  const readings = new Set<unknown>();
  const choices = node.enum ?? ('const' in node ? [node.const] : []);
  if (typeof value === 'string') {
    const text = fold(value);
    if (text === 'true' || text === 'false') readings.add(text === 'true');
    if (isExactNumber(text)) readings.add(Number(text));
    if (node.format) readings.add(value.trim());
  } else if (typeof value === 'number' && hasOneSpelling(value)) {
    readings.add(String(value));
  }
  if (typeof value === 'string' || typeof value === 'boolean') {
    const text = fold(String(value));
    for (const choice of choices)
      if (typeof choice === 'string' && fold(choice) === text) readings.add(choice);
  }
  return [...readings];
}

/** Parses an object or array that a client sent as JSON text, but only where the schema does not accept text. */
export function fromJsonText(value: unknown, node: JsonSchema): unknown {
  if (typeof value !== 'string' || hasType(value, node) || !/^\s*[[{]/.test(value)) return undefined;
  try {
    const parsed = copyWithinLimits(JSON.parse(value));
    return hasType(parsed, node) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Normalises text for comparison: trims it, and unifies letter case and full-width and decomposed forms. */
function fold(text: string): string {
  // Normalising a long run of combining marks takes quadratic time.
  if (text.length > LONGEST_FOLDED) return text;
  return text
    .trim()
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .normalize()
    .toLowerCase();
}

function isExactNumber(text: string): boolean {
  if (!DECIMAL.test(text)) return false;
  const number = Number(text);
  const digits = text.replace(/e.*|\D/g, '').replace(/^0+/, '');
  if (!Number.isFinite(number) || (number === 0 && digits)) return false;
  return digits.length <= EXACT_DIGITS || (String(number) === text && hasOneSpelling(number));
}

// Whether a number can safely become text. Past the safe integers, its last digits were lost in parsing.
function hasOneSpelling(number: number): boolean {
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER && !String(number).includes('e');
}
