import { readList, writeList } from '../../../../runtime/src/consent/stored-list.js';
import { loadBeganAt } from '../../../../runtime/src/pending.js';
import { dispatch } from '../../../../runtime/src/registry.js';
import type { Tool } from '../../../../runtime/src/tool.js';
import type { Input, ToolResult } from '../../../../runtime/src/types.js';
import type { ListedTool } from '../page-tools.js';
import { rememberResult } from './example.js';

const DEPARTURE_KEY = 'menupan:inspector-pending';

/** What the next page's inspector is told of a call that navigated. Neither its input nor its result is stored. */
interface DepartedCall {
  name: string;
  isPending: boolean;
  time: number;
}

/** One call made from the inspector, as an agent would make it. It sends `change` when it has a new reply. */
export class Trial extends EventTarget {
  readonly name: string;
  /** The reply as JSON, once it has come. */
  reply?: string;
  /** `ok`, `pending` or the error's code, once the reply has come. */
  verdict?: string;
  /** How long the reply took. It is not known for a call from the page before. */
  milliseconds?: number;
  readonly #controller = new AbortController();

  constructor(name: string) {
    super();
    this.name = name;
  }

  /** The inspector's call that led to this page, if one did. `hasOutcome` says that `read_outcome` is offered. */
  static fromPreviousPage(hasOutcome: boolean): Trial | undefined {
    const [departure] = readList<DepartedCall>('sessionStorage', DEPARTURE_KEY, ({ name }) => Boolean(name));
    if (!departure) return undefined;
    const { name, isPending, time } = departure;
    // After a redirect by script, the page with the outcome starts to load later.
    if (!loadBeganAt(time) && !(isPending && hasOutcome)) return undefined;
    storeDeparture(undefined);
    return Object.assign(new Trial(name), { verdict: isPending ? 'pending' : 'ok' });
  }

  async call({ ours, hosted }: ListedTool, input: Input): Promise<void> {
    const { signal } = this.#controller;
    const start = performance.now();
    if (ours) this.#take(await dispatch(ours, input, signal));
    else {
      // The tool does not go through Menupan, so its reply is whatever the browser gives an agent.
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
    this.dispatchEvent(new Event('change'));
  }

  /** Replaces a `pending` reply with the one that `read_outcome` gives. */
  async readOutcome(outcomeTool: Tool): Promise<void> {
    storeDeparture(undefined);
    this.verdict = this.reply = this.milliseconds = undefined;
    this.dispatchEvent(new Event('change'));
    this.#take(await dispatch(outcomeTool, {}, this.#controller.signal));
    this.dispatchEvent(new Event('change'));
  }

  cancel(): void {
    this.#controller.abort();
  }

  #take(reply: ToolResult): void {
    this.reply = JSON.stringify(reply, null, 2);
    this.verdict = reply.ok ? (reply.pending ? 'pending' : 'ok') : reply.error.code;
    if (reply.ok) rememberResult(reply.result);
    if (reply.ok && reply.navigatingTo)
      storeDeparture({ name: this.name, isPending: Boolean(reply.pending), time: Date.now() });
  }
}

function storeDeparture(departure: DepartedCall | undefined): void {
  writeList('sessionStorage', DEPARTURE_KEY, departure ? [departure] : []);
}
