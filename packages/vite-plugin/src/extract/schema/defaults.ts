import { dereference, type Schema, validate } from '@cfworker/json-schema';
import { type Keyword, readsAsCode } from '../comments/value-tags.js';
import { alternativesOf, COMPUTED, type Value } from '../types/shape.js';
import type { Builder, Spot } from './builder.js';
import type { BaseType } from './generator.js';

/**
 * The default to publish: the code's own, or else that of the nearest `@default`. The runtime passes it to the
 * function unchecked, so it must fit the schema. One in the code that does not is left for the code to apply.
 */
export function defaultOf(
  builder: Builder,
  type: BaseType,
  { shape, initial }: Value & { initial?: unknown },
  keywords: Keyword[],
  spot: Spot,
): unknown {
  const fits = (value: unknown): boolean => accepts(builder, type, value);
  if (initial !== undefined) return initial !== COMPUTED && fits(initial) ? initial : undefined;

  const keyword = keywords.find(({ name }) => name === 'default');
  if (!keyword || keyword.tag.text === 'undefined') return undefined;
  const literals = alternativesOf(shape).filter((one) => one.kind === 'literal');
  const isCode = readsAsCode(keyword) && !literals.some(({ value }) => value === keyword.value);
  const named = isCode && literals.find(({ member }) => member && keyword.tag.text.endsWith(`.${member}`));
  const given = named ? named.value : keyword.value;
  const isUsable = named || !isCode;
  if (isUsable && fits(given)) return given;
  // `@default 1` on a string means "1".
  if (typeof keyword.value === 'number' && fits(keyword.tag.text)) return keyword.tag.text;
  if (!keyword.doc.inherited && keyword.value !== null) {
    const fault = isUsable
      ? 'its own type and tags refuse. Give a JSON value that fits'
      : 'reads as code and would be passed as text. Give a JSON value (text in quotes), or say it in the description';
    const text = `has "@default ${keyword.tag.text}", which ${fault}.`;
    builder.faults.push({ ...spot, keyword, text });
  }
  return undefined;
}

/** The values of an `@enum` or `@const`. They take the place of the type's own, so each must fit it. */
export function choicesOf(
  builder: Builder,
  type: BaseType,
  keyword: Keyword,
  spot: Spot,
): unknown[] | undefined {
  const choices = keyword.name === 'enum' ? (keyword.value as unknown[]) : [keyword.value];
  if (choices.length && choices.every((value) => accepts(builder, type, value))) return choices;
  if (!keyword.doc.inherited) {
    const text = `has "@${keyword.name} ${keyword.tag.text}", which its own type and tags refuse. Give JSON values that fit.`;
    builder.faults.push({ ...spot, keyword, text });
  }
  return undefined;
}

function accepts(builder: Builder, type: BaseType, value: unknown): boolean {
  // The validator marks the schemas that it dereferences, and ours are shared.
  const schema = structuredClone(builder.finish(type).schema) as Schema;
  return validate(value, schema, '2020-12', '$defs' in schema ? dereference(schema) : {}).valid;
}
