import { type Keyword, keywordsOf } from '../comments/value-tags.js';
import { getOrCreate } from '../../get-or-create.js';
import { placeAt } from '../compiler/source.js';
import type { Place } from '../contract.js';
import { mentionsTypeParameter } from '../types/follow-named.js';
import { annotationOf } from '../types/resolver.js';
import { alternativesOf, type Property, type Value } from '../types/shape.js';
import { appliesTo, isConstraint } from './constraints.js';

/** A rule that the author wrote, but that did not reach a value's schema. `text` completes "parameter x …". */
export interface LostRule {
  place: Place;
  text: string;
  /**
   * Whether the author repeated the tag on this value, as the warning asks. The rule then needs no warning
   * anywhere.
   */
  isRepeated?: boolean;
}

/**
 * Keeps one warning for each rule, however many values lack it, and none for a rule that the author repeated.
 */
export function distinctLostRules<Found extends { rule: LostRule }>(found: Found[]): Found[] {
  const byPlace = new Map<string, Found[]>();
  for (const one of found) getOrCreate(byPlace, JSON.stringify(one.rule.place), () => []).push(one);
  return [...byPlace.values()].flatMap((alike) =>
    alike.some(({ rule }) => rule.isRepeated) ? [] : [alike[0]!],
  );
}

/** Finds the rules that a value has lost. It already has `unionConstraints`, from the union around it. */
export function lostRulesOf(value: Value, unionConstraints: Keyword[]): LostRule[] {
  return value.docs.flatMap(({ unusedSchema, unfollowed = [] }): LostRule[] => {
    if (
      unusedSchema &&
      alternativesOf(value.shape).some(({ kind }) => /string|number|array|object|date|any/.test(kind))
    ) {
      const { name, ...place } = unusedSchema;
      const text = `is not checked by the schema ${name}, because its type is a changed form of the schema's type, or because the browser cannot import the schema. Declare a schema of exactly this shape, such as ${name}.partial(), at the top level of a file that is not server code, and use that schema's type.`;
      return [{ place, text }];
    }
    const rules = unfollowed
      .flatMap(keywordsOf)
      .filter((keyword) => !keyword.fault && isConstraint(keyword) && keyword.value !== false);
    const values = rules.length ? [value, ...propertiesWithoutOwnComments(value)] : [];
    return rules.flatMap((keyword) => {
      const { doc, tag } = keyword;
      const isRepeat = (own: Keyword): boolean =>
        own.name === keyword.name && own.tag.text === tag.text && !rules.some((rule) => rule.tag === own.tag);
      const isRepeated = values.some((one) => one.docs.flatMap(keywordsOf).some(isRepeat));
      if (!isRepeated && !values.some((one) => lacks(one, keyword, unionConstraints))) return [];
      const text = `does not get "${`@${tag.name} ${tag.text}`.trim()}", because its type is computed in a way that Menupan cannot trace back to the tag. Repeat the tag on the value that it is meant for, for example in a @param line, or write the type out in full.`;
      return { place: placeAt(doc.file, tag.offset), text, isRepeated };
    });
  });
}

/**
 * Lists the properties that have no declaration, or a generic one. The others keep their tags however their
 * object was computed.
 */
function propertiesWithoutOwnComments({ shape }: Value): Property[] {
  return alternativesOf(shape)
    .flatMap((one) => (one.kind === 'object' ? one.properties : []))
    .filter(
      ({ declaration }) => !declaration || mentionsTypeParameter(annotationOf(declaration) ?? declaration),
    );
}

/** Whether a constraint would apply to a value that has no constraint of that name. */
function lacks({ shape, docs }: Value, keyword: Keyword, unionConstraints: Keyword[]): boolean {
  const members = shape.kind === 'union' ? shape.members : [];
  const own = [...docs, ...members.flatMap((member) => member.docs)].flatMap(keywordsOf);
  if ([...own, ...unionConstraints].some(({ name }) => name === keyword.name)) return false;
  return alternativesOf(shape).some(
    (one) => !/literal|any|unsupported/.test(one.kind) && appliesTo(keyword, one),
  );
}
