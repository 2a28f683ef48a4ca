import type { Page } from 'playwright-core';
import { OUTCOME_TOOL } from '../../../../runtime/src/pending.js';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { listenUntil } from './listen.js';
import { NextPage } from './next-page.js';
import { PageWatch, until } from './page-watch.js';
import { failure, replyFor } from './replies.js';
import type { Invocation, CallEnding, PageTool, Transport } from './transport.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** Pass `false` to get a `pending` reply as it is, in place of the outcome that the next page gives. */
  follow?: boolean;
}

export interface Agent {
  /** The page's tools, sorted by name, once its scripts have loaded. */
  tools(): Promise<PageTool[]>;
  /**
   * Calls a tool, waiting up to 5 s for it to be registered. Calls reach the page in the order made.
   * Resolves with an envelope whatever the tool does; rejects only if the call cannot be made.
   */
  call<T = unknown>(name: string, input?: object, options?: CallOptions): Promise<ToolResult<T>>;
  /** Presses Accept in the consent dialog, once it is open and takes input. */
  accept(): Promise<void>;
  /** Presses Decline in the consent dialog, once it is open. */
  decline(): Promise<void>;
  /** Cancels the calls under way, and lets go of the page, which stays open. */
  dispose(): Promise<void>;
}

interface Sent {
  /** Missing if the call was cancelled first. */
  invocation?: Invocation;
  /** The page's count at that moment. */
  navigations: number;
  /** How many page loads had begun at that moment. */
  loads: number;
}

const REGISTRATION_WAIT_MS = 5000;
const NAMES_SHOWN = 20;

/** These are about the call to `read_outcome` itself, and say nothing of the call that it reports on. */
const WAS_NOT_READ = new Set(['cancelled', 'unavailable', 'busy']);

const isPending = (reply: ToolResult): reply is Extract<ToolResult, { ok: true }> =>
  reply.ok && reply.pending !== undefined;

const registrationDeadline = (): number => performance.now() + REGISTRATION_WAIT_MS;

export function noSuchTool(name: string, tools: PageTool[]): Error {
  const names = tools.slice(0, NAMES_SHOWN).map((tool) => tool.name);
  if (tools.length > NAMES_SHOWN) names.push('…');
  return new Error(`The page has no tool "${name}". It has: ${names.join(', ') || 'none'}.`);
}

export function createAgent(page: Page, transport: Transport): Agent {
  const lifetime = new AbortController();
  const watch = new PageWatch(page, lifetime.signal);
  const nextPage = new NextPage(page, lifetime.signal);
  const press = (part: string): Promise<void> =>
    page.locator(`dialog[open] [part~="${part}"]`).click({ signal: lifetime.signal });
  const underWay = new Map<AbortController, Promise<unknown>>();
  let lastSent: Promise<unknown> = Promise.resolve();
  const unanswered = new Set<(outcome: CallEnding) => void>();
  const abandonCalls = (): void => unanswered.forEach((settle) => settle({ left: true }));
  const on = listenUntil(page, lifetime.signal);
  on('close', abandonCalls);
  on('crash', abandonCalls);

  async function list(): Promise<PageTool[]> {
    const tools = await transport.list();
    if (tools) return tools.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    throw new Error(
      `${page.url()} has no WebMCP. It needs HTTPS or localhost, and either Chromium launched with ` +
        '--enable-features=WebMCP or the polyfill.',
    );
  }

  async function send(name: string, input: object, signal?: AbortSignal): Promise<Sent> {
    await watch.departed(registrationDeadline());
    const sent: Sent = { navigations: 0, loads: 0 };
    const done = await until(registrationDeadline(), async () => {
      if (page.isClosed()) throw new Error(`The page is closed, so "${name}" cannot be called.`);
      sent.navigations = watch.navigations;
      sent.loads = nextPage.loads;
      return signal?.aborted || Boolean((sent.invocation = await transport.send(name, input)));
    });
    if (done) return sent;
    throw noSuchTool(name, await list());
  }

  async function outcomeOf(invocation: Invocation, signal?: AbortSignal): Promise<CallEnding> {
    let cancelling: Promise<void> | undefined;
    const cancel = (): void => void (cancelling = invocation.cancel().catch(() => {}));
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    let settle!: (outcome: CallEnding) => void;
    const outcome = await new Promise<CallEnding>((resolve) => {
      unanswered.add((settle = resolve));
      invocation.outcome.then(resolve, () => resolve({ left: true }));
    });
    unanswered.delete(settle);
    signal?.removeEventListener('abort', cancel);
    await cancelling;
    return outcome;
  }

  async function replyTo({ invocation, navigations }: Sent, signal?: AbortSignal): Promise<ToolResult> {
    const outcome = invocation && (await outcomeOf(invocation, signal));
    if (outcome && 'left' in outcome) {
      watch.expectDeparture(navigations);
      await watch.departed(registrationDeadline());
    }
    const reply =
      !outcome || (signal?.aborted && !('replied' in outcome))
        ? failure('cancelled', 'The call was cancelled.')
        : replyFor(outcome, { url: page.url(), status: watch.status });
    if (reply.ok && reply.navigatingTo) watch.expectDeparture(navigations);
    return reply;
  }

  /** What the next page says of a pending call, or else what the browser saw. Undefined if neither tells. */
  async function followPending(sent: Sent, signal?: AbortSignal): Promise<ToolResult | undefined> {
    const { hasArrived, seen } = await nextPage.after(sent.loads, signal);
    if (!hasArrived) {
      watch.noteStayed();
      return seen;
    }
    await watch.settled(registrationDeadline());
    const [navigations, loads] = [watch.navigations, nextPage.loads];
    const invocation = await transport.send(OUTCOME_TOOL, {});
    if (!invocation) return seen;
    const reading = { invocation, navigations, loads };
    const reply = await replyTo(reading);
    if (reply.ok || !WAS_NOT_READ.has(reply.error.code)) return reply;
    // The answering page may itself move on before it shows an outcome.
    return nextPage.loads > loads ? followPending(reading, signal) : seen;
  }

  async function perform(
    name: string,
    input: object,
    follow: boolean,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const sending = lastSent.then(() => send(name, input, signal));
    lastSent = sending.catch(() => {});
    const sent = await sending;
    const reply = await replyTo(sent, signal);
    if (!follow || !isPending(reply)) return reply;
    const following = followPending(sent, signal);
    // A later call must not reach the next page before this one has read its outcome there.
    lastSent = Promise.allSettled([lastSent, following]);
    const outcome = (await following) ?? reply;
    const final = outcome.ok && reply.sent ? { ...outcome, sent: reply.sent } : outcome;
    const hasNothingElse = final.ok && final.result === undefined && nextPage.hasArrived;
    return hasNothingElse ? { ...final, navigatingTo: reply.navigatingTo } : final;
  }

  return {
    async tools() {
      lifetime.signal.throwIfAborted();
      await watch.settled(registrationDeadline());
      return list();
    },
    async call<T>(name: string, input: object = {}, { signal, follow = true }: CallOptions = {}) {
      lifetime.signal.throwIfAborted();
      const controller = new AbortController();
      const cancel = (): void => controller.abort();
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      const reply = perform(name, input, follow, controller.signal);
      underWay.set(controller, reply);
      try {
        return (await reply) as ToolResult<T>;
      } finally {
        underWay.delete(controller);
        signal?.removeEventListener('abort', cancel);
      }
    },
    accept: () => press('accept'),
    decline: () => press('decline'),
    async dispose() {
      lifetime.abort(new Error('This agent has been disposed of. Call connect(page) for another.'));
      for (const controller of underWay.keys()) controller.abort();
      await Promise.allSettled(underWay.values());
      await transport.dispose?.();
    },
  };
}
