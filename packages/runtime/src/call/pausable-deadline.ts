/** `setTimeout` fires at once when given more. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A timer that runs only while nothing holds it. It starts out held once. */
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
