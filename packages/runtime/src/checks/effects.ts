// This file guesses what a tool does from the verbs in its name and in the first sentence of its description.
import {
  ALSO_NOUNS,
  DETERMINERS,
  type Effect,
  INFORMATION,
  IRREVERSIBLE,
  KOREAN,
  PASSING_STATE,
  PHRASES,
  VERBS,
} from './effect-words.js';
import type { Subject } from './rule.js';
import { wordsOf } from './words.js';

const FIRST_SENTENCE = /^.*?(?=[.!?。]\s|[.!?。]?$)/s;
const PREAMBLE = /^(?:(?:this tool|use this(?: tool)? to|\w{4,}ly) )+/;
/** Matches tools that only prepare an action and leave it to the person, whatever their names say. */
const LEADS_UP =
  /^(?:open|go|navigate|fill|prefill|prepare|draft|preview)(?:e?s)? (?!.*\band (?:send|pay|submit|place|delete))/;
const REMOVES = /\b(?:remove|erase|clear|empt)/;
const ARRANGES = /^orders? .*\b(?:by|list|rows|results|tasks|columns)\b/;

const effectOfVerb = (word = ''): Effect | undefined => VERBS.find(([, verbs]) => verbs.has(word))?.[0];
const effectOfPhrase = (text: string): Effect | undefined =>
  PHRASES.find(([, phrase]) => phrase.test(text))?.[0];

/** A Korean sentence ends with its verb, or with a bare noun that may stand for one. */
function effectOfKorean(sentence: string, readOnly: boolean): Effect | undefined {
  // After a modifier the last word is a noun, as in "다가오는 예약" (upcoming bookings).
  const mayBeVerb = !readOnly && !/[의는한된인던] \S+$/.test(sentence);
  return KOREAN.find(([, pattern]) => {
    const match = pattern.exec(sentence);
    return match && (match[1] || match[2] || mayBeVerb);
  })?.[0];
}

/** In a tool that is marked read-only, a word that may be a noun is taken for one. */
function effectOfEnglish(sentence: string, name: string[], readOnly: boolean): Effect | undefined {
  if (ARRANGES.test(sentence)) return 'reads';
  const [first = '', next = 'of'] = sentence.split(' ', 2);
  const forms = [first, first.replace(/s$/, ''), first.replace(/es$/, ''), first.replace(/ies$/, 'y')];
  const verb = forms.find(effectOfVerb) ?? '';
  const readsAsNoun = readOnly || INFORMATION.has(next) || (verb !== first && verb !== name[0]);
  const isNoun = ALSO_NOUNS.has(verb) && !DETERMINERS.has(next) && readsAsNoun;
  const effect = effectOfPhrase(sentence) ?? (isNoun ? undefined : effectOfVerb(verb));
  // "Create a CSV" changes nothing, so such a verb counts as a write only if the name has a verb too.
  return effect === 'writes' && !name.some(effectOfVerb) ? undefined : effect;
}

/** The verb comes first (delete_note), or after a namespace (notes.delete, shop_delete_note). */
function effectOfName(words: string[]): Effect | undefined {
  const verb = words.find((word) => !ALSO_NOUNS.has(word) && effectOfVerb(word));
  return effectOfPhrase(words.join(' ')) ?? effectOfVerb(verb);
}

function weigh(name: string[], described: Effect | undefined, readOnly: boolean): Effect | undefined {
  const last = name.at(-1) ?? '';
  const named = effectOfName(name);
  // A description that names a change wins over the name, as with tidy_inbox, "Deletes old mail".
  if (described && described !== 'reads') return described === 'writes' ? (named ?? described) : described;
  // Names such as sell_price and delete_preview are nouns.
  if (INFORMATION.has(last) && (readOnly || described)) return 'reads';
  // As a last resort the first word is read as a verb, as in checkout and pay_invoice, but not in book_reviews.
  const mayBeVerb = !readOnly && name.length < 3 && !last.endsWith('s') && !INFORMATION.has(last);
  return named ?? described ?? (mayBeVerb ? effectOfVerb(name[0]) : undefined);
}

export function effectOf({ tool, nameWords, descriptionWords }: Subject): Effect | undefined {
  const readOnly = Boolean(tool.annotations?.readOnlyHint);
  const sentence = wordsOf(FIRST_SENTENCE.exec(tool.description.trim())![0]).join(' ').replace(PREAMBLE, '');
  if (LEADS_UP.test(sentence)) return 'reads';
  const described = /[가-힣]$/.test(sentence)
    ? effectOfKorean(sentence, readOnly)
    : effectOfEnglish(sentence, nameWords, readOnly);
  const effect = weigh(nameWords, described, readOnly);
  const text = `${nameWords.join(' ')} ${sentence}`;
  if (effect === 'writes' && REMOVES.test(text) && IRREVERSIBLE.test(descriptionWords.join(' ')))
    return 'deletes';
  return (effect === 'deletes' || effect === 'sends') && PASSING_STATE.test(text) ? 'writes' : effect;
}
