/** `setTimeout` fires at once if its delay is longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1;

/**
 * A deadline whose clock can be paused. Holds nest, and it starts with one, so the first `release` starts the
 * clock.
 */
export class PausableDeadline {
  readonly #expire: () => void;
  #remaining: number;
  #startedAt = 0;
  #holds = 1;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(seconds: number, expire: () => void) {
    this.#expire = expire;
    this.#remaining = Math.min(seconds * 1000, LONGEST_TIMER);
  }

  hold(): void {
    if (this.#holds++) return;
    clearTimeout(this.#timer);
    this.#remaining -= performance.now() - this.#startedAt;
  }

  release(): void {
    if (--this.#holds) return;
    this.#startedAt = performance.now();
    this.#timer = setTimeout(this.#expire, this.#remaining);
  }
}
