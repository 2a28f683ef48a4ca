import { ToolError } from '../../../runtime/src/tool-error.js';
import { pageKey } from '../../../runtime/src/typed/pages.js';
import type { BrowserSession } from '../session/browser-session.js';
import { releaseFinishedRequests } from '../session/playwright.js';
import { redirectNotice, type Tab, toolNamed } from '../session/tab.js';
import { note } from '../terminal.js';
import { shortList } from '../text.js';
import type { PageTool } from '../session/agent/transport.js';
import { dependsOnPage, type CatalogEntry, OPEN_PAGE } from './catalog.js';
import type { SiteView } from './site-view.js';

/** Runs before a page is left, and throws to stay on it. */
export type BeforeLeaving = () => Promise<void>;

export const unavailable = (message: string): ToolError => new ToolError(message, { code: 'unavailable' });

const isSamePage = (a: URL, b: URL): boolean =>
  a.origin === b.origin && pageKey(a.pathname) === pageKey(b.pathname);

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

  /**
   * Returns a working tab. A new one opens the start page, as reloading the lost tab's page could repeat an
   * action.
   */
  async readyTab(): Promise<Tab> {
    const tab = await this.#session.tab();
    if (tab === this.tab) return tab;
    const { start } = this.#view;
    await tab.open(start);
    const tools = await tab.waitForTools();
    const notice = redirectNotice(start, tab);
    if (notice) note(notice);
    await this.#view.recordStartPage(tab, tools);
    releaseFinishedRequests(tab.page);
    return (this.tab = tab);
  }

  /** The page's tools. A page that has just loaded, or is about to, is given time to register them. */
  async toolsOf(tab: Tab, isNavigating = false): Promise<PageTool[]> {
    const tools = await tab.currentTools();
    if (!isNavigating && this.#view.hasSeen(tab)) return tools;
    await tab.settle();
    return tab.currentTools();
  }

  async refresh(tab: Tab, isNavigating = false): Promise<void> {
    await this.#view.update(tab, await this.toolsOf(tab, isNavigating));
  }

  /** Opens the page that the manifest names for a tool, and gives the tool as that page offers it. */
  async openPageFor(
    tab: Tab,
    { tool: { name }, inManifest }: CatalogEntry,
    beforeLeaving: BeforeLeaving,
  ): Promise<PageTool> {
    const view = this.#view;
    const pages = inManifest.flatMap((entry) => entry.pages);
    const currentPage = pages.find((page) => isSamePage(page, view.url));
    if (!currentPage && dependsOnPage(inManifest)) {
      const paths = shortList(pages.map((page) => page.pathname + page.search));
      throw unavailable(
        `"${name}" is on several pages, and acts on the one that is open. First call ${OPEN_PAGE} with one of: ${paths}.`,
      );
    }
    const candidates = currentPage ? [currentPage] : pages;
    // The start address is preferred, because it may have a query that the manifest cannot know.
    const canUseStart = candidates.some(
      (candidate) => isSamePage(candidate, view.start) && !candidate.search,
    );
    const page = canUseStart ? view.start : candidates[0]!;
    // Reloading the open page would lose its state, and would not make a conditional tool appear.
    const isConditional = inManifest.some((entry) => entry.conditional);
    if (!currentPage || !isConditional) await this.#load(tab, page, beforeLeaving);
    const tools = await tab.waitForTools(name);
    await view.update(tab, tools);
    const tool = view.isOnSite ? toolNamed(tools, name) : undefined;
    if (tool) return tool;
    const guess = isConditional
      ? 'It is offered only in some situations, such as after signing in.'
      : 'The manifest may be out of date.';
    throw unavailable(`The page does not offer "${name}". ${redirectNotice(page, tab) ?? guess}`);
  }

  /**
   * Opens the start page or a page of the manifest. Other addresses are refused, as they could sign out or
   * delete.
   */
  async openKnownPage(tab: Tab, address: string, beforeLeaving: BeforeLeaving): Promise<void> {
    const page = this.#view.knownPage(address);
    if (!page) {
      const message = `"url" must be the start page, ${this.#view.start.href}, or a page of the site's manifest.`;
      throw new ToolError(message, { code: 'invalid_input' });
    }
    await this.#load(tab, page, beforeLeaving);
    await this.#view.update(tab, await tab.waitForTools());
  }

  async #load(tab: Tab, url: URL, beforeLeaving: BeforeLeaving): Promise<void> {
    await beforeLeaving();
    try {
      // The person chose the start page, so only that page may redirect to another origin.
      await (url === this.#view.start ? tab.open(url) : tab.openWithinOrigin(url));
    } catch (error) {
      await this.refresh(tab).catch(() => {});
      throw error;
    }
  }
}
