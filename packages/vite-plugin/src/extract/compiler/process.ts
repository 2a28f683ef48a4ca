import type { ChildProcess } from 'node:child_process';
import { API } from 'typescript/async';

/**
 * Owns the compiler's process. TypeScript's own client neither notices when it dies nor waits for it to end.
 */
export class Compiler {
  readonly api: API;
  #ended: Promise<unknown> | undefined;
  #hasEnded = false;
  #onEnd: (() => void) | undefined;

  constructor(cwd: string) {
    this.api = new API({ cwd });
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** Starts the process if need be, and settles as `work` does, or rejects when the process ends first. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.#ended) await this.#start();
    return new Promise((resolve, reject) => {
      this.#onEnd = () =>
        reject(
          new Error(
            "Menupan: TypeScript's process stopped while it was reading the tools' types. Run the build again, or save a file if the dev server is running.",
          ),
        );
      work().then(resolve, reject);
    });
  }

  async close(): Promise<void> {
    // `api.close()` waits for an answer from the process, which never comes if the process dies first.
    if (!this.#hasEnded) await Promise.race([this.api.close(), ...(this.#ended ? [this.#ended] : [])]);
    await this.#ended;
  }

  async #start(): Promise<void> {
    await this.api.createSnapshot();
    const child = (this.api as unknown as { client: { process: ChildProcess } }).client.process;
    this.#ended = new Promise((resolve) => child.once('exit', resolve)).then(() => {
      this.#hasEnded = true;
      this.#onEnd?.();
    });
  }
}
