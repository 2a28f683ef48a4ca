import type { JsonSchema } from '../types.js';
import { remembering, wordsOf } from './words.js';

// Each must end the phrase: "password" is a secret, and "password length" is not.
const ENGLISH = new RegExp(
  `(?:^| )(?:${[
    'pass ?(?:word|wd|code|phrase)|pwd|pw|secret|credentials?',
    'cvv|cvc|(?:card )?security code|(?:card|atm|account|bank|login|security|digit) pin(?: code| number)?',
    '(?<!(?:gift|loyalty|library|member|membership) )(?:card|cc) ?(?:number|num|no)',
    'ssn|social security(?: number)?|resident registration number',
    't?otp(?: code)?|(?:one time|verification|authentication|2 fa|mfa|two factor) code',
    '(?:api|secret|private|access) ?key|(?:api|access|auth|bearer|refresh|session) ?token',
    '(?:seed|recovery) phrase',
  ].join('|')})(?: (?:confirm|confirmation|again|repeat|\\d))?$`,
);
const KOREAN =
  /(?:비밀 ?번호|패스워드|암호|(?<!(?:기프트|멤버십|회원|포인트) ?)카드 ?번호|보안 ?코드|인증 ?(?:번호|코드)|주민(?:등록)? ?번호)(?: 확인| (?:앞 |뒤 )?\d+ ?자리|입니다|[을를] 입력.*)?$/;

/** Where the subject of a description ends: "Email | to send the password to". */
const SUBJECT_END =
  /[.,;:(]|\s(?:to|for|of|from|that|which|on|in|at|if|when|with|without|about|sent|used)\s/i;

const namesSecret = remembering((text) => {
  const phrase = wordsOf(text).join(' ');
  return ENGLISH.test(phrase) || KOREAN.test(phrase);
});

export function asksForSecret(name: string, description: string, schema: JsonSchema): boolean {
  if (schema.type === 'boolean' || schema.enum) return false;
  if (schema.format === 'password') return true;
  // In lower case or beside an address, a pin is on a map or an Indian postal code.
  if (/^pin$/i.test(name) && /\bPIN\b/.test(description) && !/post|deliver|address|area/i.test(description)) {
    return true;
  }
  const subject = description.split(SUBJECT_END, 1)[0]!;
  if (/^(?:not?|never|do not|last)\b/i.test(subject)) return false;
  return namesSecret(name) || namesSecret(subject);
}
