// The page and the command line share these names, with which a call that left its page is found again.

/** The read-only tool that gives the outcome of a call whose reply had `pending`. */
export const OUTCOME_TOOL = 'read_outcome';

/** The `sessionStorage` key under which such a call waits for the page that answers it. */
export const PENDING_KEY = 'menupan:pending';

/**
 * No browser tells a page that its navigation ended in a 204 or a download. A program that drives the browser
 * can see that, and says so by dispatching this event on `window`.
 */
export const STAYED_EVENT = 'menupan:stayed';

/** Whether a call has left an earlier page of this tab, and may be waiting for this page to report its outcome. */
export function hasPendingCall(): boolean {
  // The plugin copies this function's text into its loader, so it cannot refer to `PENDING_KEY`.
  try {
    return 'menupan:pending' in sessionStorage;
  } catch {
    return false;
  }
}

/** How far the start of a page load may lie from a call's navigation, and still be taken for it. */
const SAME_START_MS = 2000;

/** Whether this page began to load at about this time of the wall clock, and so is where that navigation led. */
export const loadBeganAt = (time: number): boolean =>
  Math.abs(Date.now() - performance.now() - time) < SAME_START_MS;
