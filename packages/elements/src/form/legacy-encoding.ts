// Browsers can only decode these. The tables are large, so they load only for a form that needs one.
import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

/** What application/x-www-form-urlencoded escapes, besides controls and non-ASCII. */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

export function encoderFor(charset: string): (text: string) => string {
  return (text) => percentEncodeAfterEncoding(charset, text, ESCAPED, true);
}
