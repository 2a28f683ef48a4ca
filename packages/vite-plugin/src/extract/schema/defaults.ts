import { dereference, type Schema, validate } from '@cfworker/json-schema';
import { type Keyword, looksLikeCode } from '../comments/value-tags.js';
import { alternativesOf, COMPUTED, type Value } from '../types/shape.js';
import type { SchemaBuilder, ValueLocation } from './builder.js';
import type { BaseType } from './generator.js';

/**
 * Returns the default to publish, which is the code's own or else that of the nearest `@default`. The runtime
 * passes it to the function unchecked, so it must fit the schema. A default in the code that does not fit is
 * not published, and the code applies it itself.
 */
export function publishedDefault(
  builder: SchemaBuilder,
  type: BaseType,
  { shape, initial }: Value & { initial?: unknown },
  keywords: Keyword[],
  where: ValueLocation,
): unknown {
  const fits = (value: unknown): boolean => accepts(builder, type, value);
  if (initial !== undefined) return initial !== COMPUTED && fits(initial) ? initial : undefined;

  const keyword = keywords.find(({ name }) => name === 'default');
  if (!keyword || keyword.tag.text === 'undefined') return undefined;
  const literals = alternativesOf(shape).filter((one) => one.kind === 'literal');
  const isCode = looksLikeCode(keyword) && !literals.some(({ value }) => value === keyword.value);
  const named = isCode && literals.find(({ member }) => member && keyword.tag.text.endsWith(`.${member}`));
  const given = named ? named.value : keyword.value;
  const isUsable = named || !isCode;
  if (isUsable && fits(given)) return given;
  // `@default 1` on a string means "1".
  if (typeof keyword.value === 'number' && fits(keyword.tag.text)) return keyword.tag.text;
  if (!keyword.doc.inherited && keyword.value !== null) {
    const fault = isUsable
      ? 'does not fit its type or its other tags. Give a JSON value that fits'
      : 'looks like code, but would be passed as text. Give a JSON value (text in quotes), or say it in the description';
    const text = `has "@default ${keyword.tag.text}", which ${fault}.`;
    builder.faults.push({ ...where, keyword, text });
  }
  return undefined;
}

/**
 * Returns the values of an `@enum` or `@const` tag. They replace the type's own choices, so each must fit the
 * type.
 */
export function taggedChoices(
  builder: SchemaBuilder,
  type: BaseType,
  keyword: Keyword,
  where: ValueLocation,
): unknown[] | undefined {
  const choices = keyword.name === 'enum' ? (keyword.value as unknown[]) : [keyword.value];
  if (choices.length && choices.every((value) => accepts(builder, type, value))) return choices;
  if (!keyword.doc.inherited) {
    const text = `has "@${keyword.name} ${keyword.tag.text}", which does not fit its type or its other tags. Give JSON values that fit.`;
    builder.faults.push({ ...where, keyword, text });
  }
  return undefined;
}

function accepts(builder: SchemaBuilder, type: BaseType, value: unknown): boolean {
  // The schema is cloned because the validator writes to the schemas that it dereferences, and ours are
  // shared.
  const schema = structuredClone(builder.finish(type).schema) as Schema;
  return validate(value, schema, '2020-12', '$defs' in schema ? dereference(schema) : {}).valid;
}
