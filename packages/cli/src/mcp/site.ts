import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { coversPage } from '../../../runtime/src/typed/pages.js';
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { ToolResult } from '../../../runtime/src/types.js';
import type { BrowserSession } from '../session/browser-session.js';
import type { Consent } from '../session/consent/attendant.js';
import { askToLeave, callWithConsent } from '../session/consent/call.js';
import { forgetFinished } from '../session/forget-finished.js';
import { gist } from '../session/playwright-error.js';
import { redirectNotice, type Tab, toolNamed } from '../session/tab.js';
import { note } from '../terminal.js';
import { failure } from '../testing/replies.js';
import type { PageTool } from '../testing/transport.js';
import { dependsOnPage, type Listing, OPEN_PAGE } from './catalog.js';
import { Briefing, someOf } from './briefing.js';
import { inputForPage } from './descriptors.js';
import { outputContract } from './output-schema.js';
import { textBlock, toCallResult } from './results.js';
import { SiteView } from './site-view.js';
import { Turns } from './turns.js';

/** How often an idle page is asked for its tools, which it may change at any time. */
const WATCH_MS = 500;

interface Call {
  name: string;
  input: Record<string, unknown>;
  consent: Consent;
  /** The page may have been given the call. */
  isSent?: boolean;
}

/** One site in one tab, whose tools are listed and called as if they were all on one page. */
export class Site {
  onToolsChanged?: () => void;
  readonly #session: BrowserSession;
  readonly #view: SiteView;
  readonly #briefing: Briefing;
  readonly #turns: Turns;
  readonly #seconds: number;
  /** The tab in which the start page has loaded. */
  #tab?: Tab;

  /** `seconds` limits each call and each listing. */
  constructor(session: BrowserSession, start: URL, seconds: number) {
    this.#session = session;
    this.#view = new SiteView(start);
    this.#briefing = new Briefing(this.#view);
    this.#seconds = seconds;
    this.#turns = new Turns(seconds, () => session.dropFrozenTab());
    this.#watch();
  }

  async list(signal: AbortSignal): Promise<Tool[]> {
    // A client lists again when it hears of a change, and must not wait behind the call that caused it.
    if (!this.#tab && !(await this.#turns.take(signal, () => this.#ready()))) {
      throw new Error(
        `${this.#view.start.href} did not load within ${this.#seconds} s. --timeout allows longer.`,
      );
    }
    this.#briefing.noteListing();
    return this.#view.tools;
  }

  async call(
    name: string,
    input: Call['input'],
    consent: Consent,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const call: Call = { name, input, consent };
    const ran = (): string =>
      call.isSent ? 'The call may have run: check before you repeat it.' : 'Nothing ran.';
    const result = await this.#turns
      .take(signal, (limit) => this.#perform(call, limit))
      .catch((error: unknown) =>
        toCallResult(
          error instanceof ToolError
            ? failure(error.code, `${error.message} ${ran()}`)
            : failure('failed', `${this.#tab?.loss && call.isSent ? this.#tab.loss : gist(error)} ${ran()}`),
        ),
      );
    const final =
      result ?? toCallResult(failure('timeout', `No answer came within ${this.#seconds} s. ${ran()}`));
    // The reply to a cancelled call is never sent, so its news is kept for the next.
    const news = !signal.aborted && this.#briefing.news(Boolean(this.#tab?.loss));
    return news ? { ...final, content: [...final.content, textBlock(news)] } : final;
  }

  async #perform(call: Call, signal: AbortSignal): Promise<CallToolResult> {
    const tab = await this.#ready();
    await this.#refresh(tab);
    const listing = this.#view.catalog.get(call.name);
    if (!listing && call.name === OPEN_PAGE)
      return toCallResult(await this.#openKnownPage(tab, call, signal));
    if (!listing) {
      const names = someOf(this.#view.tools.map(({ name }) => name)) || 'none';
      throw new ToolError(`There is no tool "${call.name}" now. The tools: ${names}.`, {
        code: 'unavailable',
      });
    }
    const tool = listing.live ?? (await this.#reach(tab, listing, call, signal));
    if (listing.live && !tool.annotations?.readOnlyHint && this.#briefing.isMisled) {
      throw new ToolError('The browser had to start again, on another page than you last saw.', {
        code: 'unavailable',
      });
    }
    signal.throwIfAborted();
    call.isSent = true;
    const reply = await callWithConsent(tab, tool, inputForPage(tool, call.input), call.consent, signal);
    // The reply stands even if the next page cannot be read.
    await this.#refresh(tab, reply.ok && reply.navigatingTo !== undefined).catch(() => {});
    return toCallResult(reply, outputContract(listing.tool.outputSchema));
  }

  /** The tab, on the start page if it is new. The page that was lost is not loaded again, as loading it may act. */
  async #ready(): Promise<Tab> {
    const tab = await this.#session.tab();
    if (tab === this.#tab) return tab;
    const { start } = this.#view;
    await tab.open(start);
    const tools = await tab.steadyTools();
    const notice = redirectNotice(start, tab);
    if (notice) note(notice);
    this.#view.noteStart(tab, tools);
    await this.#update(tab, tools);
    if (this.#tab) this.#briefing.noteRestart();
    this.#tab = tab;
    forgetFinished(tab.page);
    return tab;
  }

  /** Opens the page that the manifest names for a tool, and gives the tool as that page offers it. */
  async #reach(
    tab: Tab,
    { tool: { name }, promised }: Listing,
    call: Call,
    signal: AbortSignal,
  ): Promise<PageTool> {
    const view = this.#view;
    const pages = promised.flatMap((entry) => entry.pages);
    const here = view.isOnSite
      ? pages.find((page) => coversPage([page.pathname.replace(/(.)\/$/, '$1')], view.url.pathname))
      : undefined;
    if (!here && dependsOnPage(promised)) {
      const paths = someOf(pages.map((page) => page.pathname + page.search));
      const message = `"${name}" is on several pages, and acts on the one that is open. First call ${OPEN_PAGE} with one of: ${paths}.`;
      throw new ToolError(message, { code: 'unavailable' });
    }
    // Loading a page again does not bring a tool that it offers only at times, and would lose its state.
    const isConditional = promised.some((entry) => entry.conditional);
    if (!here || !isConditional) await this.#open(tab, here ?? pages[0]!, call, signal);
    const tools = await tab.steadyTools(name);
    await this.#update(tab, tools);
    const tool = view.isOnSite ? toolNamed(tools, name) : undefined;
    if (tool) return tool;
    const cause =
      redirectNotice(here ?? pages[0]!, tab) ??
      (isConditional
        ? 'It is offered only at times, such as after signing in.'
        : 'The manifest may be out of date.');
    throw new ToolError(`The page does not offer "${name}". ${cause}`, { code: 'unavailable' });
  }

  async #openKnownPage(tab: Tab, call: Call, signal: AbortSignal): Promise<ToolResult> {
    const page = this.#view.knownPage(String(call.input.url));
    if (!page) {
      throw new ToolError(
        `"url" must be the start page, ${this.#view.start.href}, or a page of the site's manifest.`,
        { code: 'invalid_input' },
      );
    }
    await this.#open(tab, page, call, signal);
    await this.#update(tab, await tab.steadyTools());
    return { ok: true };
  }

  async #open(tab: Tab, url: URL, { consent }: Call, signal: AbortSignal): Promise<void> {
    if (!(await askToLeave(tab, consent, signal))) {
      throw new ToolError('The person has unsaved input on this page, so it was not left.', {
        code: 'declined',
      });
    }
    signal.throwIfAborted();
    try {
      // The person named the start page, so it may lead where it likes.
      await (url === this.#view.start ? tab.open(url) : tab.openWithinOrigin(url));
    } catch (error) {
      await this.#refresh(tab).catch(() => {});
      throw error;
    }
  }

  async #refresh(tab: Tab, isLeaving = false): Promise<void> {
    await this.#update(tab, await this.#toolsOf(tab, isLeaving));
  }

  /** The page's tools. A page that has just come, or is about to, is given time to register them. */
  async #toolsOf(tab: Tab, isLeaving = false): Promise<PageTool[]> {
    const tools = await tab.currentTools();
    if (!isLeaving && this.#view.hasSeen(tab)) return tools;
    await tab.settle();
    return tab.currentTools();
  }

  async #update(tab: Tab, tools: PageTool[]): Promise<void> {
    if ((await this.#view.update(tab, tools)) && this.#tab) this.onToolsChanged?.();
  }

  /** Notices changes between calls. It takes no turn, as a page that is stuck must not hold up the next call. */
  #watch(): void {
    const look = async (): Promise<void> => {
      const [tab, { count, isIdle }] = [this.#tab, this.#turns];
      if (!tab || tab.loss || !isIdle) return;
      const tools = await this.#toolsOf(tab);
      if (count === this.#turns.count) await this.#update(tab, tools);
    };
    setTimeout(
      () =>
        look()
          .catch(() => {})
          .then(() => this.#watch()),
      WATCH_MS,
    ).unref();
  }
}
