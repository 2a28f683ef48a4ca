import { readList, writeList } from '../../../../runtime/src/consent/stored-list.js';
import { dispatch } from '../../../../runtime/src/registry.js';
import type { Input } from '../../../../runtime/src/types.js';
import type { ListedTool } from '../page-tools.js';

const PENDING_TRIAL = 'menupan:inspector-pending';

/** Says, once, that the inspector's last call is waiting for its outcome. That call may be from the page before. */
export function takePendingTrial(): boolean {
  const isPending = readList('sessionStorage', PENDING_TRIAL, () => true).length > 0;
  writeList('sessionStorage', PENDING_TRIAL, []);
  return isPending;
}

/** One call made from the inspector, as an agent would make it. */
export class Trial {
  /** What the latest successful call gave, to draw the next tool's input from. */
  static lastResult?: unknown;
  /** The reply as JSON, once it has come. */
  reply?: string;
  /** `ok`, or the error's code. */
  verdict?: string;
  milliseconds = 0;
  readonly done: Promise<void>;
  readonly #controller = new AbortController();

  constructor(tool: ListedTool, input: Input) {
    this.done = this.#run(tool, input);
  }

  cancel(): void {
    this.#controller.abort();
  }

  async #run({ ours, hosted }: ListedTool, input: Input): Promise<void> {
    const { signal } = this.#controller;
    const start = performance.now();
    if (ours) {
      const reply = await dispatch(ours, input, signal);
      if (reply.ok) Trial.lastResult = reply.result;
      if (reply.ok && reply.pending) writeList('sessionStorage', PENDING_TRIAL, [{}]);
      this.verdict = reply.ok ? (reply.pending ? 'pending' : 'ok') : reply.error.code;
      this.reply = JSON.stringify(reply, null, 2);
    } else {
      // Not through our pipeline, so its reply is whatever the browser gives an agent.
      try {
        if (!hosted) throw new Error('The tool is not registered.');
        this.reply = String(await document.modelContext!.executeTool(hosted, input, { signal }));
        this.verdict = 'ok';
      } catch (error) {
        this.reply = String(error);
        this.verdict = 'failed';
      }
    }
    this.milliseconds = performance.now() - start;
  }
}
