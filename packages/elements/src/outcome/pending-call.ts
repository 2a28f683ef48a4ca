// A call that has left its page waits in `sessionStorage` for the page that answers it.
import { readList, writeList } from '../../../runtime/src/consent/stored-list.js';
import { loadBeganAt, PENDING_KEY } from '../../../runtime/src/pending.js';
import type { SecretDigests } from '../page/digests.js';
import type { Baseline, Exchange } from './evidence.js';

/** What the next page needs in order to judge a call. It holds no argument and no result. */
export interface PendingCall extends Pick<Exchange, 'method' | 'expectsSignIn'> {
  /** The id of the history entry that was left. */
  from?: string;
  /** When the navigation began, as `Date.now()` gave it. */
  startedAt: number;
  /** A digest of the path that was requested. */
  path: number;
  baseline: Baseline;
  secrets: SecretDigests;
}

export const savePending = (call: PendingCall): void => writeList('sessionStorage', PENDING_KEY, [call]);

export const forgetPending = (): void => writeList('sessionStorage', PENDING_KEY, []);

/** Finds the call that led to this page, if any. `isDirect` is false if a page in between redirected here by script. */
export function findPending(): { call: PendingCall; isDirect: boolean } | undefined {
  const [call] = readList<PendingCall>('sessionStorage', PENDING_KEY, ({ baseline }) => Boolean(baseline));
  const { activation, currentEntry } = window.navigation ?? {};
  if (call?.from && activation && currentEntry) {
    if (activation.from?.id === call.from && loadBeganAt(call.startedAt)) return { call, isDirect: true };
    const previous = navigation.entries()[currentEntry.index - 1];
    if (activation.navigationType === 'replace' && previous?.id === call.from)
      return { call, isDirect: false };
  }
  // The frames of a tab share its storage, and the call may be another frame's.
  if (window === top) forgetPending();
  return undefined;
}
