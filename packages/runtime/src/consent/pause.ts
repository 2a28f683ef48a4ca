// After several refusals in a row, the page stops asking for a while. Otherwise an agent could trap the visitor
// behind one modal after another.
import { announceConsentChange, hub } from '../hub.js';
import type { DialogEnding } from './dialog/consent-dialog.js';

const REFUSALS_BEFORE_PAUSE = 3;
/** A dialog that the agent opens and cancels over and over blocks the page too, and leaves no time to refuse. */
const CANCELLATIONS_BEFORE_PAUSE = 10;
const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 300_000;

declare module '../hub.js' {
  interface Hub {
    /** Counts the dialogs that were refused or cancelled since the last acceptance. `pausedUntil` is a `performance.now()`. */
    streak?: { refusals: number; cancellations: number; pausedUntil: number };
  }
}

export function pauseSecondsLeft(): number {
  return Math.max(0, Math.ceil(((hub().streak?.pausedUntil ?? 0) - performance.now()) / 1000));
}

/** Lets agents ask again, and starts the count of refusals anew. */
export function endPause(): void {
  hub().streak = undefined;
  announceConsentChange();
}

/** Counts how a dialog ended. Each refusal past the limit doubles the pause. */
export function countTowardsPause(ending: DialogEnding): void {
  if (ending === 'accepted' || ending === 'remembered') return endPause();
  if (ending !== 'declined' && ending !== 'aborted') return;
  const streak = (hub().streak ??= { refusals: 0, cancellations: 0, pausedUntil: 0 });
  const excess =
    ending === 'declined'
      ? ++streak.refusals - REFUSALS_BEFORE_PAUSE
      : ++streak.cancellations - CANCELLATIONS_BEFORE_PAUSE;
  if (excess < 0) return;
  streak.pausedUntil = performance.now() + Math.min(FIRST_PAUSE_MS * 2 ** excess, LONGEST_PAUSE_MS);
  announceConsentChange();
}
