import { hub } from '../../../runtime/src/hub.js';
import { OUTCOME_TOOL, STAYED_EVENT } from '../../../runtime/src/pending.js';
import type { Tool } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import { waitAtMost } from '../../../runtime/src/wait-at-most.js';
import { FINISHED, nextEvent } from '../page/waiting.js';
import { unconfirmed } from './judge.js';
import { forgetPending, type PendingCall, savePending } from './pending-call.js';
import { offerOutcome, withdrawOutcome } from './read-outcome.js';

export const PENDING = `Submitted. Call ${OUTCOME_TOOL} on the next page to learn whether it worked.`;

// A page cannot tell a slow server from a 204 or a download. So all calls are refused as busy for a short time, and a
// repeat of the same write for much longer.
const ANY_CALL_WAITS_MS = 8000;
const SAME_CALL_WAITS_MS = 120_000;

/**
 * Prepares for a call's navigation. Other calls are busy while its request may be in progress, and this page offers
 * `read_outcome` if no new page loads. Returns the function that starts the navigation.
 */
export function prepareToLeave(
  navigate: () => void,
  pending: Omit<PendingCall, 'from' | 'startedAt'>,
  { name, input }: { name: string; input: Input },
): () => void {
  withdrawOutcome();
  const underWay = new AbortController();
  const { signal } = underWay;
  let isOverdue = false;
  const mustWait = (tool: Tool, given: Input): boolean =>
    !isOverdue ||
    (pending.method !== 'GET' && tool.name === name && JSON.stringify(given) === JSON.stringify(input));
  hub().mustWait = mustWait;
  const end = (): void => {
    underWay.abort(FINISHED);
    if (hub().mustWait === mustWait) hub().mustWait = undefined;
  };
  const stay = (cause: string): void => {
    end();
    forgetPending();
    offerOutcome(() => unconfirmed(cause));
  };
  const after = (milliseconds: number, onTimeout: () => void): void =>
    void waitAtMost(nextEvent(signal, 'abort'), { milliseconds, onTimeout });
  after(SAME_CALL_WAITS_MS, end);
  after(ANY_CALL_WAITS_MS, () => {
    isOverdue = true;
    offerOutcome(() =>
      unconfirmed('No new page has loaded. The answer was a download, was empty, or is still coming.'),
    );
  });
  addEventListener('pagehide', end, { signal });
  addEventListener(STAYED_EVENT, () => stay('No new page loaded. The answer was a download or was empty.'), {
    signal,
  });

  return () => {
    let starts = 0;
    // A second navigation is not this call's, so the page that it loads must not report on this call.
    window.navigation?.addEventListener(
      'navigate',
      ({ destination }) => destination.sameDocument || (starts++ && forgetPending()),
      { signal },
    );
    window.navigation?.addEventListener(
      'navigateerror',
      () => starts && stay('The page stopped loading the answer.'),
      { signal },
    );
    savePending({ ...pending, from: window.navigation?.currentEntry?.id, startedAt: Date.now() });
    navigate();
  };
}
