// A call that has left its page waits in `sessionStorage` for the page that answers it.
import { readList, writeList } from '../../../runtime/src/consent/stored-list.js';
import { PENDING_KEY } from '../../../runtime/src/pending.js';
import type { SecretDigests } from '../page/digests.js';
import type { Baseline, Exchange } from './evidence.js';

/** How far the start of a page load may lie from the call's own, and still be taken for it. */
const SAME_START_MS = 2000;

/** It holds no argument and no result. */
export interface PendingCall extends Pick<Exchange, 'method' | 'expectsSignIn'> {
  /** The id of the history entry that was left. */
  from?: string;
  /** When the navigation began, by the wall clock. */
  startedAt: number;
  /** A digest of the path that was requested. */
  path: number;
  baseline: Baseline;
  secrets: SecretDigests;
}

export const savePending = (call: PendingCall): void => writeList('sessionStorage', PENDING_KEY, [call]);

export const forgetPending = (): void => writeList('sessionStorage', PENDING_KEY, []);

/**
 * The call that this page answers, if any. `isDirect` is false where a page in between sent the browser on by
 * script, and so took its place in the history.
 */
export function findPending(): { call: PendingCall; isDirect: boolean } | undefined {
  const [call] = readList<PendingCall>('sessionStorage', PENDING_KEY, ({ baseline }) => Boolean(baseline));
  const { activation, currentEntry } = window.navigation ?? {};
  if (call?.from && activation && currentEntry) {
    const isOnTime = Math.abs(Date.now() - performance.now() - call.startedAt) < SAME_START_MS;
    if (activation.from?.id === call.from && isOnTime) return { call, isDirect: true };
    const previous = navigation.entries()[currentEntry.index - 1];
    if (activation.navigationType === 'replace' && previous?.id === call.from)
      return { call, isDirect: false };
  }
  // The frames of a tab share its storage, and the call may be another frame's.
  if (window === top) forgetPending();
  return undefined;
}
