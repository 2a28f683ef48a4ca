import { waitAtMost } from '../../../runtime/src/wait-at-most.js';

/** Runs jobs one at a time, in the order added, each within a time limit. */
export class JobQueue {
  /** How many jobs have ever been added. */
  jobsAdded = 0;
  #unfinished = 0;
  #lastJob: Promise<unknown> = Promise.resolve();
  readonly #seconds: number;
  readonly #recover: () => Promise<void>;

  /** `recover` runs after a job that timed out or was cancelled, before the next job starts. */
  constructor(seconds: number, recover: () => Promise<void>) {
    this.#seconds = seconds;
    this.#recover = recover;
  }

  get isIdle(): boolean {
    return !this.#unfinished;
  }

  /**
   * Resolves with the job's result. If `signal` aborts or time runs out, it aborts the job and resolves with
   * undefined.
   */
  add<T>(signal: AbortSignal, job: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    this.jobsAdded++;
    this.#unfinished++;
    const result = this.#lastJob.then(() => (signal.aborted ? undefined : this.#run(signal, job)));
    this.#lastJob = result.catch(() => {}).then(() => this.#unfinished--);
    return result;
  }

  async #run<T>(signal: AbortSignal, job: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const controller = new AbortController();
    const stopJob = (): undefined => void controller.abort();
    try {
      return await waitAtMost(job(controller.signal), {
        milliseconds: this.#seconds * 1000,
        signal,
        onTimeout: stopJob,
      });
    } catch (error) {
      if (signal.aborted) return stopJob();
      throw error;
    } finally {
      if (controller.signal.aborted) await this.#recover();
    }
  }
}
