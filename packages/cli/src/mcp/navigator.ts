import { ToolError } from '../../../runtime/src/tool-error.js';
import { coversPage } from '../../../runtime/src/typed/pages.js';
import type { BrowserSession } from '../session/browser-session.js';
import { releaseFinishedRequests } from '../session/playwright.js';
import { redirectNotice, type Tab, toolNamed } from '../session/tab.js';
import { note } from '../terminal.js';
import type { PageTool } from '../session/agent/transport.js';
import { someOf } from './briefing.js';
import { dependsOnPage, type CatalogEntry, OPEN_PAGE } from './catalog.js';
import type { SiteView } from './site-view.js';

/** Runs before a page is left, and throws to keep it. */
export type BeforeLeaving = () => Promise<void>;

export const unavailable = (message: string): ToolError => new ToolError(message, { code: 'unavailable' });

/** To `coversPage`, a last slash would take in the pages below too. */
const isSamePage = (a: URL, b: URL): boolean =>
  a.origin === b.origin && coversPage([a.pathname.replace(/(.)\/$/, '$1')], b.pathname);

/** Moves the session's tab between a site's pages, and keeps the view of the site up to date. */
export class SiteNavigator {
  /** The tab in which the start page has loaded. */
  tab?: Tab;
  readonly #session: BrowserSession;
  readonly #view: SiteView;

  constructor(session: BrowserSession, view: SiteView) {
    this.#session = session;
    this.#view = view;
  }

  /** The tab, on the start page if it is new. A page that was lost is not loaded again, as loading it may act. */
  async ready(): Promise<Tab> {
    const tab = await this.#session.tab();
    if (tab === this.tab) return tab;
    const { start } = this.#view;
    await tab.open(start);
    const tools = await tab.steadyTools();
    const notice = redirectNotice(start, tab);
    if (notice) note(notice);
    await this.#view.begin(tab, tools);
    releaseFinishedRequests(tab.page);
    return (this.tab = tab);
  }

  /** The page's tools. A page that has just come, or is about to, is given time to register them. */
  async toolsOf(tab: Tab, isLeaving = false): Promise<PageTool[]> {
    const tools = await tab.currentTools();
    if (!isLeaving && this.#view.hasSeen(tab)) return tools;
    await tab.settle();
    return tab.currentTools();
  }

  async refresh(tab: Tab, isLeaving = false): Promise<void> {
    await this.#view.update(tab, await this.toolsOf(tab, isLeaving));
  }

  /** Opens the page that the manifest names for a tool, and gives the tool as that page offers it. */
  async reach(
    tab: Tab,
    { tool: { name }, promised }: CatalogEntry,
    beforeLeaving: BeforeLeaving,
  ): Promise<PageTool> {
    const view = this.#view;
    const pages = promised.flatMap((entry) => entry.pages);
    const here = pages.find((page) => isSamePage(page, view.url));
    if (!here && dependsOnPage(promised)) {
      const paths = someOf(pages.map((page) => page.pathname + page.search));
      throw unavailable(
        `"${name}" is on several pages, and acts on the one that is open. First call ${OPEN_PAGE} with one of: ${paths}.`,
      );
    }
    // The start page's address may have a query that the manifest cannot know.
    const page = (here ? [here] : pages).some((it) => isSamePage(it, view.start) && !it.search)
      ? view.start
      : (here ?? pages[0]!);
    // Loading a page again does not bring a tool that it offers only at times, and would lose its state.
    const isConditional = promised.some((entry) => entry.conditional);
    if (!here || !isConditional) await this.#load(tab, page, beforeLeaving);
    const tools = await tab.steadyTools(name);
    await view.update(tab, tools);
    const tool = view.isOnSite ? toolNamed(tools, name) : undefined;
    if (tool) return tool;
    const guess = isConditional
      ? 'It is offered only at times, such as after signing in.'
      : 'The manifest may be out of date.';
    throw unavailable(`The page does not offer "${name}". ${redirectNotice(page, tab) ?? guess}`);
  }

  /** Opens the start page or a page of the manifest. Any other address could act, as a sign-out link does. */
  async openKnownPage(tab: Tab, address: string, beforeLeaving: BeforeLeaving): Promise<void> {
    const page = this.#view.knownPage(address);
    if (!page) {
      const message = `"url" must be the start page, ${this.#view.start.href}, or a page of the site's manifest.`;
      throw new ToolError(message, { code: 'invalid_input' });
    }
    await this.#load(tab, page, beforeLeaving);
    await this.#view.update(tab, await tab.steadyTools());
  }

  async #load(tab: Tab, url: URL, beforeLeaving: BeforeLeaving): Promise<void> {
    await beforeLeaving();
    try {
      // The person named the start page, so it may lead where it likes.
      await (url === this.#view.start ? tab.open(url) : tab.openWithinOrigin(url));
    } catch (error) {
      await this.refresh(tab).catch(() => {});
      throw error;
    }
  }
}
