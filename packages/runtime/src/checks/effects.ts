// What a tool seems to do, judged by the verb of its name and of its description's first sentence.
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
import type { Subject } from './subject.js';
import { wordsOf } from './words.js';

const FIRST_SENTENCE = /^.*?(?=[.!?。]\s|[.!?。]?$)/s;
const PREAMBLE = /^(?:(?:this tool|use this(?: tool)? to|\w{4,}ly) )+/;
/** Such a tool leaves the deed to the person, whatever its name. */
const LEADS_UP =
  /^(?:open|go|navigate|fill|prefill|prepare|draft|preview)(?:e?s)? (?!.*\band (?:send|pay|submit|place|delete))/;
const ARRANGES = /^orders? .*\b(?:by|list|rows|results|tasks|columns)\b/;

const effectOfVerb = (word = ''): Effect | undefined => VERBS.find(([, verbs]) => verbs.has(word))?.[0];
const effectOfPhrase = (text: string): Effect | undefined =>
  PHRASES.find(([, phrase]) => phrase.test(text))?.[0];

/** In a tool that is marked read-only, a word that may be a noun is taken for one. */
function effectOfSentence(sentence: string, readOnly: boolean): Effect | undefined {
  if (/[가-힣]/.test(sentence)) {
    // "다가오는 예약" and "이달의 주문" are things.
    const mayBeVerb = !readOnly && !/[의는한된인던] \S+$/.test(sentence);
    return KOREAN.find(([, pattern]) => {
      const match = pattern.exec(sentence);
      return match && (match[1] || match[2] || mayBeVerb);
    })?.[0];
  }
  if (ARRANGES.test(sentence)) return 'reads';
  const [first = '', next = 'of'] = sentence.split(' ', 2);
  const verb = [first, first.replace(/s$/, ''), first.replace(/es$/, ''), first.replace(/ies$/, 'y')].find(
    effectOfVerb,
  );
  const isNoun =
    ALSO_NOUNS.has(verb!) && !DETERMINERS.has(next) && (readOnly || verb !== first || INFORMATION.has(next));
  return effectOfPhrase(sentence) ?? (isNoun ? undefined : effectOfVerb(verb));
}

/** The verb comes first (delete_note), or after a namespace (notes.delete, shop_delete_note). */
function effectOfName(words: string[]): Effect | undefined {
  return (
    effectOfPhrase(words.join(' ')) ??
    effectOfVerb(words.find((word) => !ALSO_NOUNS.has(word) && effectOfVerb(word)))
  );
}

export function effectOf({ tool, nameWords, descriptionWords }: Subject): Effect | undefined {
  const readOnly = Boolean(tool.annotations?.readOnlyHint);
  const sentence = wordsOf(FIRST_SENTENCE.exec(tool.description.trim())![0]).join(' ').replace(PREAMBLE, '');
  if (LEADS_UP.test(sentence)) return 'reads';
  const described = effectOfSentence(sentence, readOnly);
  const named = effectOfName(nameWords);
  // The description knows better when it names a change: tidy_inbox, "Deletes old mail."
  let effect =
    described && described !== 'reads' && (described !== 'writes' || !named)
      ? described
      : (named ?? described);
  if (!effect && !readOnly && nameWords.length < 3 && !nameWords.at(-1)?.endsWith('s'))
    effect = effectOfVerb(nameWords[0]);

  const text = `${nameWords.join(' ')} ${sentence}`;
  if (
    effect === 'writes' &&
    /\b(?:remove|erase|clear|empt)/.test(text) &&
    IRREVERSIBLE.test(descriptionWords.join(' '))
  )
    return 'deletes';
  return (effect === 'deletes' || effect === 'sends') && PASSING_STATE.test(text) ? 'writes' : effect;
}
