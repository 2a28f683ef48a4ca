import type { Page } from 'playwright-core';
import { OUTCOME_TOOL } from '../../../../runtime/src/pending.js';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { shortList } from '../../text.js';
import { NextPage } from './next-page.js';
import { listenUntil, pollUntil } from './page-events.js';
import { PageWatch } from './page-watch.js';
import { failure, replyFor } from './replies.js';
import type { CallEnding, Invocation, PageTool, Transport } from './transport.js';

interface SentCall {
  /** Absent if the call was cancelled before it could be sent. */
  invocation?: Invocation;
  /** The value of `PageWatch.navigations` when the call was sent. */
  navigations: number;
  /** The value of `NextPage.loads` when the call was sent. */
  loads: number;
}

/** How long a page may take to register a tool, to finish loading, or to navigate as it announced. */
const PAGE_WAIT_MS = 5000;

/** These codes mean that `read_outcome` itself did not run, so they say nothing about the earlier call. */
const OUTCOME_NOT_READ = new Set(['cancelled', 'unavailable', 'busy']);

const pageDeadline = (): number => performance.now() + PAGE_WAIT_MS;

export function noSuchTool(name: string, tools: PageTool[]): Error {
  const names = shortList(tools.map((tool) => tool.name)) || 'none';
  return new Error(`The page has no tool "${name}". It has: ${names}.`);
}

/**
 * Does the work behind an `Agent`: sends calls in order, waits for their replies, and follows them to the
 * next page.
 */
export class Caller {
  readonly #page: Page;
  readonly #transport: Transport;
  readonly #watch: PageWatch;
  readonly #nextPage: NextPage;
  /** Each function ends one call that is waiting for its reply. */
  readonly #unanswered = new Set<(ending: CallEnding) => void>();
  /** Resolves when the next call may be sent. */
  #readyToSend: Promise<unknown> = Promise.resolve();

  /** Follows the page until `lifetime` aborts. */
  constructor(page: Page, transport: Transport, lifetime: AbortSignal) {
    this.#page = page;
    this.#transport = transport;
    this.#watch = new PageWatch(page, lifetime);
    this.#nextPage = new NextPage(page, lifetime);
    const abandonCalls = (): void => this.#unanswered.forEach((settle) => settle({ left: true }));
    const on = listenUntil(page, lifetime);
    on('close', abandonCalls);
    on('crash', abandonCalls);
  }

  async tools(): Promise<PageTool[]> {
    await this.#watch.waitUntilQuiet(pageDeadline());
    return this.#listNow();
  }

  async call(name: string, input: object, follow: boolean, signal: AbortSignal): Promise<ToolResult> {
    const sending = this.#readyToSend.then(() => this.#send(name, input, signal));
    this.#readyToSend = sending.catch(() => {});
    const call = await sending;
    const reply = await this.#waitForReply(call, signal);
    if (!follow || !reply.ok || reply.pending === undefined) return reply;

    const following = this.#readOutcome(call, signal);
    // A later call must not reach the next page before this one has read its outcome there.
    this.#readyToSend = Promise.allSettled([this.#readyToSend, following]);
    const outcome = (await following) ?? reply;
    if (!outcome.ok) return outcome;
    // Only the first reply knows what the form sent, and where it led. The latter stands in for a missing
    // result.
    const onlyNavigated = outcome.result === undefined && this.#nextPage.hasArrived;
    return {
      ...outcome,
      ...(reply.sent && { sent: reply.sent }),
      ...(onlyNavigated && { navigatingTo: reply.navigatingTo }),
    };
  }

  async #listNow(): Promise<PageTool[]> {
    const tools = await this.#transport.list();
    if (tools) return tools.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    throw new Error(
      `${this.#page.url()} has no WebMCP. It needs HTTPS or localhost, and either Chromium launched with ` +
        '--enable-features=WebMCP or the polyfill.',
    );
  }

  /** Sends a call as soon as the page has its tool. */
  async #send(name: string, input: object, signal: AbortSignal): Promise<SentCall> {
    await this.#watch.waitForNavigation(pageDeadline());
    let call!: SentCall;
    const isDone = await pollUntil(pageDeadline(), async () => {
      if (this.#page.isClosed()) throw new Error(`The page is closed, so "${name}" cannot be called.`);
      call = this.#newCall();
      if (signal.aborted) return true;
      call.invocation = await this.#transport.send(name, input);
      return call.invocation !== undefined;
    });
    if (isDone) return call;
    throw noSuchTool(name, await this.#listNow());
  }

  #newCall(): SentCall {
    return { navigations: this.#watch.navigations, loads: this.#nextPage.loads };
  }

  async #waitForReply({ invocation, navigations }: SentCall, signal?: AbortSignal): Promise<ToolResult> {
    const ending = invocation && (await this.#waitForEnding(invocation, signal));
    if (ending && 'left' in ending) {
      this.#watch.expectNavigation(navigations);
      await this.#watch.waitForNavigation(pageDeadline());
    }
    // A reply that came despite a cancellation is kept, as it says what the tool did.
    if (!ending || (signal?.aborted && !('replied' in ending)))
      return failure('cancelled', 'The call was cancelled.');
    const reply = replyFor(ending, { url: this.#page.url(), status: this.#watch.status });
    if (reply.ok && reply.navigatingTo) this.#watch.expectNavigation(navigations);
    return reply;
  }

  /** Passes an abort on to the page, and still waits for the call to end there. */
  async #waitForEnding(invocation: Invocation, signal?: AbortSignal): Promise<CallEnding> {
    let cancelling: Promise<void> | undefined;
    const cancel = (): void => void (cancelling = invocation.cancel().catch(() => {}));
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    let settle!: (ending: CallEnding) => void;
    const ending = await new Promise<CallEnding>((resolve) => {
      this.#unanswered.add((settle = resolve));
      invocation.ending.then(resolve, () => resolve({ left: true }));
    });
    this.#unanswered.delete(settle);
    signal?.removeEventListener('abort', cancel);
    await cancelling;
    return ending;
  }

  /**
   * Asks the next page how a `pending` call went. If that page cannot say, the result is what the browser
   * saw, or undefined if that tells nothing either.
   */
  async #readOutcome(call: SentCall, signal: AbortSignal): Promise<ToolResult | undefined> {
    const { hasArrived, browserResult } = await this.#nextPage.waitForLoad(call.loads, signal);
    if (!hasArrived) {
      this.#watch.stopExpectingNavigation();
      return browserResult;
    }
    await this.#watch.waitUntilQuiet(pageDeadline());
    const reading = this.#newCall();
    reading.invocation = await this.#transport.send(OUTCOME_TOOL, {});
    if (!reading.invocation) return browserResult;
    const reply = await this.#waitForReply(reading);
    if (reply.ok || !OUTCOME_NOT_READ.has(reply.error.code)) return reply;
    // The answering page may itself navigate before it shows an outcome.
    return this.#nextPage.loads > reading.loads ? this.#readOutcome(reading, signal) : browserResult;
  }
}
