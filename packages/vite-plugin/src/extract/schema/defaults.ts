import { dereference, type Schema, validate } from '@cfworker/json-schema';
import type { Keyword } from '../comments/value-tags.js';
import { COMPUTED } from '../types/shape.js';
import type { Builder, Spot } from './builder.js';
import type { BaseType } from './generator.js';

/**
 * The default to publish: the code's own, or else that of the nearest `@default`. The runtime passes it to the
 * function unchecked, so it must fit the schema. One in the code that does not is left for the code to apply.
 */
export function defaultOf(
  builder: Builder,
  type: BaseType,
  initial: unknown,
  keywords: Keyword[],
  spot: Spot,
): unknown {
  const fits = (value: unknown): boolean => {
    const schema = builder.finish(type).schema as Schema;
    return validate(value, schema, '2020-12', '$defs' in schema ? dereference(schema) : {}).valid;
  };
  if (initial !== undefined) return initial !== COMPUTED && fits(initial) ? initial : undefined;

  const keyword = keywords.find(({ name }) => name === 'default');
  if (!keyword || keyword.tag.text === 'undefined') return undefined;
  if (fits(keyword.value)) return keyword.value;
  // `@default 1` on a string means "1".
  if (typeof keyword.value === 'number' && fits(keyword.tag.text)) return keyword.tag.text;
  if (!keyword.doc.inherited && keyword.value !== null) {
    const text = `has "@default ${keyword.tag.text}", which its own type and tags refuse. Give a JSON value that fits.`;
    builder.faults.push({ ...spot, keyword, text });
  }
  return undefined;
}
