import type { JsonSchema } from '../../types.js';
import type { Fit } from './fit.js';
import { coercionsOf } from './coercions.js';
import { hasType, type Keywords } from './schema-nodes.js';

/** Keeps a scalar that fits. Otherwise it coerces the scalar, if exactly one coercion fits. */
export function conformScalar(value: unknown, node: JsonSchema, keywords: Keywords): Fit {
  const messages = keywords.check(value, node);
  if (!messages.length) return { value, issues: [], wasCoerced: false };
  const readings = coercionsOf(value, node);
  const fitting = readings.filter((reading) => !keywords.check(reading, node).length);
  if (fitting.length === 1) return { value: fitting[0], issues: [], wasCoerced: true };
  // For "12" against a maximum of 9, the issue should name the maximum and not the type.
  const meant =
    fitting.length || hasType(value, node) ? undefined : readings.find((reading) => hasType(reading, node));
  const faults = meant === undefined ? messages : keywords.check(meant, node);
  return { value, issues: faults.map((message) => ({ path: '', message })), wasCoerced: false };
}
