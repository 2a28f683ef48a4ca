import { type ConsentRequest, load } from '../request.js';
import type { Terms } from '../terms.js';
import { languageAt, type Locale, localeAt } from '../ui/locale.js';

const en = {
  origin: 'An AI agent is asking on {site}',
  heading: 'Allow “{tool}”?',
  tool: 'Tool: {tool}',
  values: 'Details ({count})',
  more: 'Scroll to see everything.',
  length: '{count} characters',
  empty: 'empty',
  missing: 'none',
  yes: 'Yes',
  no: 'No',
  rememberSession: 'Allow this tool with any values, without asking, until I close this tab',
  rememberAlways: 'Always allow this tool with any values, without asking',
  timeLeft: '{time} left to answer',
  accept: 'Accept',
  decline: 'Decline',
};

export type DialogStrings = typeof en;

/** Only a Korean page loads the Korean strings. */
export async function localeFor(
  request: ConsentRequest,
  { place, gates }: Terms,
): Promise<Locale<DialogStrings>> {
  const ko = languageAt(place) === 'ko' ? (await load(request, import('./korean.js'))).ko : en;
  return localeAt(place, { en, ko }, gates);
}
