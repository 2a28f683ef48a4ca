/** `setTimeout` fires at once when given more. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A timer that can stand still. */
export class Deadline {
  readonly #expire: () => void;
  #remaining: number;
  #startedAt = 0;
  #holds = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(seconds: number, expire: () => void) {
    this.#expire = expire;
    this.#remaining = Math.min(seconds * 1000, LONGEST_TIMER);
    this.#start();
  }

  /** Stops the clock until the returned function is called. */
  pause(): () => void {
    if (this.#holds++ === 0) {
      clearTimeout(this.#timer);
      this.#remaining -= performance.now() - this.#startedAt;
    }
    return () => {
      if (--this.#holds === 0) this.#start();
    };
  }

  clear(): void {
    this.pause();
  }

  #start(): void {
    this.#startedAt = performance.now();
    this.#timer = setTimeout(this.#expire, this.#remaining);
  }
}
