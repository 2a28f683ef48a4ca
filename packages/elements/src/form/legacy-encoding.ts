// Browsers can only decode these. The tables are large, so they load only for a form that needs one.
import { labelToName } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

/** What application/x-www-form-urlencoded escapes, besides controls and non-ASCII. */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

/** A form's body in the first of the encodings in `labels` that browsers know. */
export function urlEncode(entries: [string, string][], labels: string): string {
  const known = labels
    .split(/[\s,]+/)
    .map(labelToName)
    .find(Boolean);
  const charset = known && !/^(UTF-16|replacement)/.test(known) ? known : 'UTF-8';
  const encode = (text: string): string => percentEncodeAfterEncoding(charset, text, ESCAPED, true);
  return entries
    .map(
      ([name, value]) =>
        `${encode(name)}=${encode(name === '_charset_' && value === 'UTF-8' ? charset : value)}`,
    )
    .join('&');
}
