import { namesSecret } from '../secret-names.js';
import type { JsonSchema } from '../types.js';
import { memoized, wordsOf } from './words.js';

/** Matches values that are hidden in results, but that a tool may reasonably ask for. */
const FAIR_TO_ASK =
  /(gift|loyalty|library|member|membership) card|(기프트|멤버십|회원|포인트) ?카드|^pins?$|(credit card|iban|session id)$/;
/** Matches what follows the subject of a Korean description, such as "enter" or "last 4 digits". */
const KOREAN_ENDING = /( (앞 |뒤 )?\d+ ?자리|입니다|[을를] 입력.*)$/;

/** Matches the end of a description's subject. In "Email to send the password to", the subject is "Email". */
const SUBJECT_END =
  /[.,;:(]|\s(?:to|for|of|from|that|which|on|in|at|if|when|with|without|about|sent|used)\s/i;

const isSecretPhrase = memoized((text) => {
  const phrase = wordsOf(text).join(' ');
  return !FAIR_TO_ASK.test(phrase) && namesSecret(phrase.replace(KOREAN_ENDING, ''));
});

export function asksForSecret(name: string, description: string, schema: JsonSchema): boolean {
  if (schema.type === 'boolean' || schema.enum) return false;
  if (schema.format === 'password') return true;
  // A "pin" in lower case, or beside an address, is a map pin or an Indian postal code.
  if (/^pin$/i.test(name) && /\bPIN\b/.test(description) && !/post|deliver|address|area/i.test(description)) {
    return true;
  }
  const subject = description.split(SUBJECT_END, 1)[0]!;
  if (/^(?:not?|never|do not|last)\b/i.test(subject)) return false;
  return isSecretPhrase(name) || isSecretPhrase(subject);
}
