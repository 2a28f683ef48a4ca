import { type Keyword, keywordsOf } from '../comments/value-tags.js';
import { placeAt, remember } from '../compiler/source.js';
import type { Place } from '../contract.js';
import { mentionsTypeParameter } from '../types/follow-named.js';
import { annotationOf } from '../types/names.js';
import { alternativesOf, type Property, type Value } from '../types/shape.js';
import { appliesTo, isConstraint } from './constraints.js';

/** A rule that the author wrote, and that a value's schema lacks. `text` completes "parameter x …". */
export interface Loss {
  place: Place;
  text: string;
  /** The author has repeated the tag on this value, which says that it was meant for no other. */
  isRepeated?: boolean;
}

/** One loss for each rule that holds nowhere, however many values may lack it. */
export function distinctLosses<Found extends { loss: Loss }>(found: Found[]): Found[] {
  const byPlace = new Map<string, Found[]>();
  for (const one of found) remember(byPlace, JSON.stringify(one.loss.place), () => []).push(one);
  return [...byPlace.values()].flatMap((alike) =>
    alike.some(({ loss }) => loss.isRepeated) ? [] : [alike[0]!],
  );
}

/** `held` are the constraints that the value has from the union around it. */
export function lossesOf(value: Value, held: Keyword[]): Loss[] {
  return value.docs.flatMap(({ unusedSchema, unfollowed = [] }): Loss[] => {
    if (
      unusedSchema &&
      alternativesOf(value.shape).some(({ kind }) => /string|number|array|object|date|any/.test(kind))
    ) {
      const { name, ...place } = unusedSchema;
      const text = `is not checked by the schema ${name}, because its type is only derived from it, or the browser cannot import the schema. Declare a schema of that very shape at the top level of a script outside the server's code, such as ${name}.partial(), and take its type.`;
      return [{ place, text }];
    }
    const rules = unfollowed
      .flatMap(keywordsOf)
      .filter((keyword) => !keyword.fault && isConstraint(keyword) && keyword.value !== false);
    const values = rules.length ? [value, ...untracedIn(value)] : [];
    return rules.flatMap((keyword) => {
      const { doc, tag } = keyword;
      const isRepeat = (own: Keyword): boolean =>
        own.name === keyword.name && own.tag.text === tag.text && !rules.some((rule) => rule.tag === own.tag);
      const isRepeated = values.some((one) => one.docs.flatMap(keywordsOf).some(isRepeat));
      if (!isRepeated && !values.some((one) => lacks(one, keyword, held))) return [];
      const text = `does not get "${`@${tag.name} ${tag.text}`.trim()}", because tags cannot be followed through the way that its type is computed. Repeat the tag on the value that it is meant for, in a @param line if need be, or write the type out.`;
      return { place: placeAt(doc.file, tag.offset), text, isRepeated };
    });
  });
}

/** Other properties find their own comments, however their object was computed. */
function untracedIn({ shape }: Value): Property[] {
  return alternativesOf(shape)
    .flatMap((one) => (one.kind === 'object' ? one.properties : []))
    .filter(
      ({ declaration }) => !declaration || mentionsTypeParameter(annotationOf(declaration) ?? declaration),
    );
}

function lacks({ shape, docs }: Value, keyword: Keyword, held: Keyword[]): boolean {
  const members = shape.kind === 'union' ? shape.members : [];
  const own = [...docs, ...members.flatMap((member) => member.docs)].flatMap(keywordsOf);
  if ([...own, ...held].some(({ name }) => name === keyword.name)) return false;
  return alternativesOf(shape).some(
    (one) => !/literal|any|unsupported/.test(one.kind) && appliesTo(keyword, one),
  );
}
