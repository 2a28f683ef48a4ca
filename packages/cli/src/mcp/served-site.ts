import { setTimeout as delay } from 'node:timers/promises';
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { BrowserSession } from '../session/browser-session.js';
import type { ConsentPolicy } from '../session/consent/consent-relay.js';
import { askToLeave, callWithConsent } from '../session/consent/call-with-consent.js';
import { causeOf } from '../session/playwright.js';
import { failure, MAY_HAVE_RUN } from '../session/agent/replies.js';
import { shortList } from '../text.js';
import { OPEN_PAGE } from './catalog.js';
import { ChangeNotes } from './change-notes.js';
import { inputForPage } from './descriptors.js';
import { SiteNavigator, unavailable } from './site-navigator.js';
import { outputContract } from './output-schema.js';
import { textBlock, toCallResult } from './results.js';
import { SiteView } from './site-view.js';
import { JobQueue } from './job-queue.js';

/** How often an idle page is asked for its tools, which it may change at any time. */
const WATCH_MS = 500;

export interface ClientCall {
  name: string;
  input: Record<string, unknown>;
  consent: ConsentPolicy;
}

/** One site in one tab, whose tools are listed and called as if they were all on one page. */
export class ServedSite {
  onToolsChanged?: () => void;
  readonly #view: SiteView;
  readonly #navigator: SiteNavigator;
  readonly #notes: ChangeNotes;
  readonly #queue: JobQueue;
  readonly #seconds: number;

  /** `seconds` limits each call, and the first listing. */
  constructor(session: BrowserSession, start: URL, seconds: number) {
    this.#view = new SiteView(start, () => this.#navigator.tab && this.onToolsChanged?.());
    this.#navigator = new SiteNavigator(session, this.#view);
    this.#notes = new ChangeNotes(this.#view);
    this.#queue = new JobQueue(seconds, () => session.dropFrozenTab());
    this.#seconds = seconds;
    void this.#watchForChanges();
  }

  async list(signal: AbortSignal): Promise<McpTool[]> {
    // A client lists again when it hears of a change, and must not wait behind the call that caused it.
    const tab = this.#navigator.tab ?? (await this.#queue.add(signal, () => this.#navigator.readyTab()));
    if (!tab) {
      throw new Error(
        `${this.#view.start.href} did not load within ${this.#seconds} s. Use --timeout to allow more time.`,
      );
    }
    this.#notes.recordListing();
    return this.#view.tools;
  }

  /** Always resolves: whatever goes wrong is an error result that says whether the tool may have run. */
  async call(call: ClientCall, signal: AbortSignal): Promise<CallToolResult> {
    let isSent = false;
    const fail = (code: string, cause: string): CallToolResult =>
      toCallResult(failure(code, `${cause} ${isSent ? MAY_HAVE_RUN : 'Nothing ran.'}`));
    const result = await this.#queue
      .add(signal, (jobSignal) => this.#perform(call, jobSignal, () => (isSent = true)))
      .then(
        (done) => done ?? fail('timeout', `No answer came within ${this.#seconds} s.`),
        (error: unknown) =>
          error instanceof ToolError ? fail(error.code, error.message) : fail('failed', causeOf(error)),
      );
    // The reply to a cancelled call is never sent, so the changes are kept for the next reply.
    const changes = !signal.aborted && this.#notes.take(Boolean(this.#navigator.tab?.lostBecause));
    return changes ? { ...result, content: [...result.content, textBlock(changes)] } : result;
  }

  async #perform(
    { name, input, consent }: ClientCall,
    signal: AbortSignal,
    onSend: () => void,
  ): Promise<CallToolResult> {
    const navigator = this.#navigator;
    if (navigator.tab?.lostBecause) this.#notes.recordTabLoss();
    const tab = await navigator.readyTab();
    await navigator.refresh(tab);
    const beforeLeaving = async (): Promise<void> => {
      if (await askToLeave(tab, consent, signal)) return signal.throwIfAborted();
      throw new ToolError('The person has unsaved input on this page, so it was not left.', {
        code: 'declined',
      });
    };

    const entry = this.#view.catalog.get(name);
    if (!entry && name === OPEN_PAGE) {
      await navigator.openKnownPage(tab, String(input.url), beforeLeaving);
      return toCallResult({ ok: true });
    }
    if (!entry) {
      const names = shortList(this.#view.tools.map((tool) => tool.name)) || 'none';
      throw unavailable(`There is no tool "${name}" now. The tools: ${names}.`);
    }
    if (entry.onPage && !entry.onPage.annotations?.readOnlyHint && this.#notes.agentExpectsAnotherPage) {
      throw unavailable(
        'The browser had to start again, so a different page is open than the one you last saw.',
      );
    }
    const tool = entry.onPage ?? (await navigator.openPageFor(tab, entry, beforeLeaving));

    signal.throwIfAborted();
    onSend();
    const reply = await callWithConsent(tab, tool, inputForPage(tool, input), consent, signal);
    // The reply stands even if the next page cannot be read.
    await navigator.refresh(tab, reply.ok && reply.navigatingTo !== undefined).catch(() => {});
    return toCallResult(reply, outputContract(entry.tool.outputSchema));
  }

  /**
   * Notices changes between calls. It runs outside the queue, so that a frozen page cannot hold up the next
   * call.
   */
  async #watchForChanges(): Promise<void> {
    for (;;) {
      await delay(WATCH_MS, undefined, { ref: false });
      const { tab } = this.#navigator;
      const { jobsAdded, isIdle } = this.#queue;
      if (!tab || tab.lostBecause || !isIdle) continue;
      const tools = await this.#navigator.toolsOf(tab).catch(() => undefined);
      // A call that started meanwhile may have changed the page, which would make this list stale.
      if (tools && jobsAdded === this.#queue.jobsAdded) await this.#view.update(tab, tools).catch(() => {});
    }
  }
}
