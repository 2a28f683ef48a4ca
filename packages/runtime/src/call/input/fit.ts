import type { Issue } from '../../types.js';
import { MAX_ISSUES } from './invalid-input.js';
import { isContainer } from '../is-container.js';

/** What came of fitting a value to a schema. */
export interface Fit {
  value: unknown;
  /** Paths are relative to the value. */
  issues: Issue[];
  /** The value fits only when read another way. */
  wasCoerced: boolean;
}

export const refused = (value: unknown, message: string): Fit => ({
  value,
  issues: [{ path: '', message }],
  wasCoerced: false,
});

/** Adds a part's outcome to the whole's, and returns the part's value. */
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

/** Text that is the same for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isContainer(item) && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
