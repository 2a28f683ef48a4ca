import type { Issue } from '../../types.js';
import { MAX_ISSUES } from './invalid-input.js';
import { isContainer } from '../is-container.js';

/** The result of fitting a value to a schema. */
export interface Fit {
  value: unknown;
  /** The issues, with paths that are relative to the value. */
  issues: Issue[];
  /** The value fitted only after a coercion, such as from `"2"` to 2. */
  wasCoerced: boolean;
}

export const refused = (value: unknown, message: string): Fit => ({
  value,
  issues: [{ path: '', message }],
  wasCoerced: false,
});

/** Merges the result for one part into the result for the whole, and returns the part's value. */
export function mergeFit(whole: Fit, part: Fit, key?: string | number): unknown {
  whole.wasCoerced ||= part.wasCoerced;
  for (const { path, message } of part.issues) {
    // Several parts of a schema may find the same fault.
    const isKnown =
      key === undefined && whole.issues.some((it) => it.path === path && it.message === message);
    if (isKnown || whole.issues.length > MAX_ISSUES) continue;
    whole.issues.push({ path: key === undefined ? path : path ? `${key}.${path}` : String(key), message });
  }
  return part.value;
}

/** Serialises a value with its keys sorted, so that equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isContainer(item) && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
