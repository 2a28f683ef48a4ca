import type { ToolError } from '../../../runtime/src/tool-error.js';
import type { Redactor } from './redaction.js';

/** A copy of a result with each string redacted. */
export function redactData(
  value: unknown,
  redactor: Redactor,
  copies: Map<unknown, object> = new Map(),
): unknown {
  if (typeof value === 'string') return redactor.text(value);
  if (!value || typeof value !== 'object' || 'toJSON' in value) return value;
  // A cycle stays one, so that the pipeline refuses it with its own message.
  if (copies.has(value)) return copies.get(value);
  const isList = Array.isArray(value) || value instanceof Set;
  const copy: object = isList ? [] : Object.create(null);
  copies.set(value, copy);
  for (const [key, item] of value instanceof Map ? value : Object.entries(isList ? [...value] : value))
    Reflect.set(copy, key, redactData(item, redactor, copies));
  return copy;
}

export function redactError(error: unknown, redactor: Redactor): unknown {
  if (!(error instanceof Error)) return redactData(error, redactor);
  const { details, issues } = error as ToolError;
  Object.defineProperty(error, 'message', { value: redactor.text(error.message) });
  return Object.assign(error, redactData({ details, issues }, redactor));
}
