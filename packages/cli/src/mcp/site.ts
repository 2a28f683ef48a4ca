import { setTimeout as delay } from 'node:timers/promises';
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { BrowserSession } from '../session/browser-session.js';
import type { ConsentPolicy } from '../session/consent/attendant.js';
import { askToLeave, callWithConsent } from '../session/consent/call.js';
import { causeOf } from '../session/playwright.js';
import { failure, MAY_HAVE_RUN } from '../session/agent/replies.js';
import { Briefing, someOf } from './briefing.js';
import { OPEN_PAGE } from './catalog.js';
import { inputForPage } from './descriptors.js';
import { SiteNavigator, unavailable } from './navigator.js';
import { outputContract } from './output-schema.js';
import { textBlock, toCallResult } from './results.js';
import { SiteView } from './site-view.js';
import { Turns } from './turns.js';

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
  readonly #briefing: Briefing;
  readonly #turns: Turns;
  readonly #seconds: number;

  /** `seconds` limits each call, and the first listing. */
  constructor(session: BrowserSession, start: URL, seconds: number) {
    this.#view = new SiteView(start, () => this.#navigator.tab && this.onToolsChanged?.());
    this.#navigator = new SiteNavigator(session, this.#view);
    this.#briefing = new Briefing(this.#view);
    this.#turns = new Turns(seconds, () => session.dropFrozenTab());
    this.#seconds = seconds;
    void this.#watch();
  }

  async list(signal: AbortSignal): Promise<Tool[]> {
    // A client lists again when it hears of a change, and must not wait behind the call that caused it.
    const tab = this.#navigator.tab ?? (await this.#turns.take(signal, () => this.#navigator.ready()));
    if (!tab) {
      throw new Error(
        `${this.#view.start.href} did not load within ${this.#seconds} s. --timeout allows longer.`,
      );
    }
    this.#briefing.noteListing();
    return this.#view.tools;
  }

  /** Always resolves: whatever goes wrong is an error result that says whether the tool may have run. */
  async call(call: ClientCall, signal: AbortSignal): Promise<CallToolResult> {
    let isSent = false;
    const fail = (code: string, cause: string): CallToolResult =>
      toCallResult(failure(code, `${cause} ${isSent ? MAY_HAVE_RUN : 'Nothing ran.'}`));
    const result = await this.#turns
      .take(signal, (limit) => this.#perform(call, limit, () => (isSent = true)))
      .then(
        (done) => done ?? fail('timeout', `No answer came within ${this.#seconds} s.`),
        (error: unknown) =>
          error instanceof ToolError ? fail(error.code, error.message) : fail('failed', causeOf(error)),
      );
    // The reply to a cancelled call is never sent, so its news is kept for the next.
    const news = !signal.aborted && this.#briefing.news(Boolean(this.#navigator.tab?.loss));
    return news ? { ...result, content: [...result.content, textBlock(news)] } : result;
  }

  async #perform(
    { name, input, consent }: ClientCall,
    signal: AbortSignal,
    onSend: () => void,
  ): Promise<CallToolResult> {
    const navigator = this.#navigator;
    if (navigator.tab?.loss) this.#briefing.noteLoss();
    const tab = await navigator.ready();
    await navigator.refresh(tab);
    const beforeLeaving = async (): Promise<void> => {
      if (await askToLeave(tab, consent, signal)) return signal.throwIfAborted();
      throw new ToolError('The person has unsaved input on this page, so it was not left.', {
        code: 'declined',
      });
    };

    const listing = this.#view.catalog.get(name);
    if (!listing && name === OPEN_PAGE) {
      await navigator.openKnownPage(tab, String(input.url), beforeLeaving);
      return toCallResult({ ok: true });
    }
    if (!listing) {
      const names = someOf(this.#view.tools.map((tool) => tool.name)) || 'none';
      throw unavailable(`There is no tool "${name}" now. The tools: ${names}.`);
    }
    if (listing.live && !listing.live.annotations?.readOnlyHint && this.#briefing.isMisled) {
      throw unavailable('The browser had to start again, on another page than you last saw.');
    }
    const tool = listing.live ?? (await navigator.reach(tab, listing, beforeLeaving));

    signal.throwIfAborted();
    onSend();
    const reply = await callWithConsent(tab, tool, inputForPage(tool, input), consent, signal);
    // The reply stands even if the next page cannot be read.
    await navigator.refresh(tab, reply.ok && reply.navigatingTo !== undefined).catch(() => {});
    return toCallResult(reply, outputContract(listing.tool.outputSchema));
  }

  /** Notices changes between calls. It takes no turn, as a page that is stuck must not hold up the next call. */
  async #watch(): Promise<void> {
    for (;;) {
      await delay(WATCH_MS, undefined, { ref: false });
      const [{ tab }, { count, isIdle }] = [this.#navigator, this.#turns];
      if (!tab || tab.loss || !isIdle) continue;
      const tools = await this.#navigator.toolsOf(tab).catch(() => undefined);
      if (tools && count === this.#turns.count) await this.#view.update(tab, tools).catch(() => {});
    }
  }
}
