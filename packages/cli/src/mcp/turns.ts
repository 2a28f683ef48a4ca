import { once } from 'node:events';

/** Runs jobs one at a time, in the order given, each within a time limit. */
export class Turns {
  /** How many jobs have been given. */
  count = 0;
  #unfinished = 0;
  #last: Promise<unknown> = Promise.resolve();
  readonly #seconds: number;
  readonly #recover: () => Promise<void>;

  /** `recover` runs after a job that was cut short, and before the next. */
  constructor(seconds: number, recover: () => Promise<void>) {
    this.#seconds = seconds;
    this.#recover = recover;
  }

  get isIdle(): boolean {
    return !this.#unfinished;
  }

  /** Resolves with undefined if `signal` aborts or the time runs out first. The job's own signal then aborts. */
  take<T>(signal: AbortSignal, job: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    this.count++;
    this.#unfinished++;
    const turn = this.#last.then(() => (signal.aborted ? undefined : this.#run(signal, job)));
    this.#last = turn.catch(() => {}).then(() => this.#unfinished--);
    return turn;
  }

  async #run<T>(signal: AbortSignal, job: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const limit = new AbortController();
    const stop = (): void => limit.abort();
    const timer = setTimeout(stop, this.#seconds * 1000);
    signal.addEventListener('abort', stop);
    try {
      return await Promise.race([once(limit.signal, 'abort').then(() => undefined), job(limit.signal)]);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      if (limit.signal.aborted) await this.#recover();
    }
  }
}
