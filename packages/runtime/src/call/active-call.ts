import { StoppedByVisitor } from '../call-log.js';
import { obtainConsent } from '../consent/ask.js';
import type { ConsentRequest } from '../consent/request.js';
import { shownValues } from '../consent/terms.js';
import { emitReply } from '../events.js';
import { hub, liveTool } from '../hub.js';
import { ToolError } from '../tool-error.js';
import type { Call, Question, ShownField, Tool } from '../tool.js';
import type { ErrorCode, Input, JsonSchema, ToolContext, ToolResult } from '../types.js';
import { PausableDeadline } from './pausable-deadline.js';
import { afterReply, replyUrl, resolveDestination, unloadsPage } from './navigation.js';

type Cleanup = (reply: ToolResult) => void;

const activeCalls = new Set<ActiveCall>();

// A call that is pending when the page is left must not go on after a back/forward restore.
addEventListener('pagehide', () => interruptAll('cancelled', 'The page was left.', 'List the tools again.'));
hub().addEventListener('change', () => activeCalls.forEach((call) => call.checkOffered()));

function interruptAll(...reason: Parameters<ActiveCall['interrupt']>): void {
  for (const call of activeCalls) call.interrupt(...reason);
}

/** Holds one call's state from its arrival to its reply. It can interrupt the call, and it cleans up afterwards. */
export class ActiveCall implements Call {
  readonly tool: Tool;
  input: Input = {};
  validatedAgainst?: JsonSchema;
  /** The tool's own code has been started. */
  ran = false;
  navigatingTo?: string;
  pending?: string;
  sent?: Record<string, unknown>;
  caveat?: string;
  /** The tool's gates when the call arrived. Removing one does not let a waiting call through. */
  gatesOnArrival: Element[] = [];

  readonly #controller = new AbortController();
  readonly #cleanups: Cleanup[] = [];
  #reply?: ToolResult;
  #rejectStep?: (reason: unknown) => void;
  #deadline?: PausableDeadline;
  #destination?: URL;
  #openQuestions = 0;
  #approved?: string;

  constructor(tool: Tool, hostSignal?: AbortSignal) {
    this.tool = tool;
    activeCalls.add(this);
    this.watch(hostSignal, () => this.interrupt('cancelled', 'The call was cancelled.'));
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get context(): ToolContext {
    return {
      signal: this.signal,
      confirm: (message) =>
        this.#obtainConsent(this.#request({ midCallMessage: String(message), gatesOnArrival: [] })),
      navigate: (url) => this.#navigate(url),
    };
  }

  leaving(url: string, pending?: string): void {
    this.pending = pending;
    this.navigatingTo = replyUrl(new URL(url, document.baseURI));
  }

  isApproved(fields: () => ShownField[]): boolean {
    return (
      this.#approved === undefined || this.#approved === shownValues(this.#request({ fields: fields() }))
    );
  }

  async ask({ fields, reason }: Question): Promise<void> {
    const request = this.#request({ fields, reason });
    const shown = shownValues(request);
    await this.#obtainConsent(request);
    this.#approved = shown;
  }

  /** Awaits one step of the call. It rejects at once on an interruption, whatever the step goes on to do. */
  async step<T>(start: () => T | Promise<T>, seconds?: number, onDeadline?: () => void): Promise<T> {
    this.signal.throwIfAborted();
    const deadline = (this.#deadline =
      seconds && onDeadline ? new PausableDeadline(seconds, onDeadline) : undefined);
    const work = start();
    // Most steps of a warm call finish at once, and need no timer.
    if (!(work as Partial<PromiseLike<T>> | undefined)?.then) return work;
    deadline?.release();
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#rejectStep = reject;
        Promise.resolve(work).then(resolve, reject);
        this.signal.throwIfAborted();
      });
    } finally {
      deadline?.hold();
    }
  }

  /** Ends the call early, telling the agent the cause, whether anything ran, and what to do next. */
  interrupt(code: ErrorCode, cause: string, advice = ''): void {
    this.abort(new ToolError(this.#explain(cause, advice), { code }));
  }

  abort(reason: unknown): void {
    this.#controller.abort(reason);
    this.#rejectStep?.(this.signal.reason);
  }

  /**
   * Interrupts a call whose tool was withdrawn before it could run. A running call outlives its tool,
   * but asks nothing of a visitor who has switched tools off.
   */
  checkOffered(): void {
    if (hub().off && (!this.ran || this.#openQuestions)) {
      const cause = "The person switched this site's tools off.";
      const advice = 'Do not try again unless they switch them back on.';
      this.abort(new StoppedByVisitor('switchedOff', this.#explain(cause, advice)));
    } else if (!this.ran && liveTool(this.tool.name) !== this.tool)
      this.interrupt('unavailable', 'The page no longer offers this tool.', 'List the tools again.');
  }

  /** Calls `listener` if `signal` aborts while this call is open. */
  watch(signal: AbortSignal | undefined, listener: () => void): void {
    if (signal?.aborted) listener();
    signal?.addEventListener('abort', listener);
    this.onEnd(() => signal?.removeEventListener('abort', listener));
  }

  /** Runs `cleanup` just before the reply, or at once if that has gone. */
  onEnd(cleanup: Cleanup): void {
    if (!this.#reply) return void this.#cleanups.push(cleanup);
    try {
      cleanup(this.#reply);
    } catch (error) {
      // A fault in a source's tidying up must not cost the agent its reply.
      reportError(error);
    }
  }

  end(reply: ToolResult): void {
    this.#reply = reply;
    activeCalls.delete(this);
    // Agents get no reply, or a wrong one, to a call that is pending when the page unloads.
    if (reply.ok && this.navigatingTo && unloadsPage(this.navigatingTo)) {
      interruptAll(
        this.pending ? 'busy' : 'unavailable',
        `The page is leaving for ${this.navigatingTo}.`,
        'List the tools again there.',
      );
    }
    for (const cleanup of this.#cleanups.splice(0)) this.onEnd(cleanup);
    // The page's listeners get a copy, so that they cannot change what the agent gets.
    this.onEnd(() => emitReply(this.tool.element, this.tool.name, JSON.parse(JSON.stringify(reply))));
    const destination = this.#destination;
    if (reply.ok && destination) afterReply(() => location.assign(destination));
  }

  #explain(cause: string, advice: string): string {
    const whatRan = this.ran ? 'The action may have run: check before you repeat it.' : 'Nothing ran.';
    return `${cause} ${whatRan} ${advice}`.trim();
  }

  #assertOpen(): void {
    this.signal.throwIfAborted();
    if (this.#reply) throw new ToolError('The call has been answered already.', { code: 'cancelled' });
  }

  #request(question: Partial<ConsentRequest>): ConsentRequest {
    const { tool, input, gatesOnArrival, signal } = this;
    return { tool, input, gatesOnArrival, signal, ...question };
  }

  async #obtainConsent(request: ConsentRequest): Promise<void> {
    this.#assertOpen();
    const question = new AbortController();
    this.onEnd(() => question.abort(this.signal.reason));
    // The time that the person takes to answer does not count against the handler's deadline.
    const deadline = this.#deadline;
    deadline?.hold();
    this.#openQuestions++;
    try {
      this.checkOffered();
      this.#assertOpen();
      await obtainConsent({ ...request, signal: question.signal });
    } finally {
      this.#openQuestions--;
      deadline?.release();
    }
    this.#assertOpen();
  }

  #navigate(url: string | URL): void {
    this.#assertOpen();
    this.#destination = resolveDestination(url);
    this.navigatingTo = replyUrl(this.#destination);
  }
}
