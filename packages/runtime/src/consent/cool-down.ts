import type { DialogEnding } from './dialog/consent-dialog.js';

const REFUSALS = 3;
/** A dialog that is opened and cancelled over and over blocks the page too, and leaves no time to refuse. */
const CANCELLATIONS = 10;
const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 300_000;

/** Keeps an agent from trapping the visitor behind one modal after another. */
export class CoolDown {
  #refusals = 0;
  #cancellations = 0;
  #until = 0;

  get secondsLeft(): number {
    return Math.max(0, Math.ceil((this.#until - performance.now()) / 1000));
  }

  record(outcome: DialogEnding): void {
    if (outcome === 'accepted' || outcome === 'remembered') this.#refusals = this.#cancellations = 0;
    if (outcome === 'declined') this.#pause(++this.#refusals - REFUSALS);
    if (outcome === 'aborted') this.#pause(++this.#cancellations - CANCELLATIONS);
  }

  #pause(excess: number): void {
    if (excess >= 0)
      this.#until = performance.now() + Math.min(FIRST_PAUSE_MS * 2 ** excess, LONGEST_PAUSE_MS);
  }
}
