import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Page, Response } from 'playwright-core';
import { type Agent, createAgent } from './agent/agent.js';
import { transportFor } from './agent/devtools.js';
import { isTopDocument } from './agent/page-watch.js';
import type { PageTool, Transport } from './agent/transport.js';
import { hasUnsavedInput, watchTyping } from './consent/typing.js';
import { causeOf } from './playwright.js';

// A page may register tools from a timer, which no request gives away.
const LATE_TOOLS_MS = 2000;
const STEADY_MS = 500;

/** A page that takes longer to answer the simplest question is frozen. */
const FROZEN_MS = 3000;

const ERROR_PAGE_MS = 1000;
const TYPING_CHECK_MS = 1000;

const SIGN_IN_ADVICE = 'If it needs a sign-in, use --storage-state, --profile or --cdp.';

/** The tool that a call by this name reaches. The top document's wins over an iframe's. */
export function toolNamed(tools: PageTool[], name: string): PageTool | undefined {
  const named = tools.filter((tool) => tool.name === name);
  return named.find((tool) => tool.frame === undefined) ?? named[0];
}

/** A sentence for the person, if the tab is not on the page that they asked for. */
export function redirectNotice(asked: URL, { page }: Tab): string | undefined {
  const { origin, pathname, href } = new URL(page.url());
  if (origin === asked.origin && pathname === asked.pathname) return undefined;
  return `${asked.href} redirected to ${href}. ${SIGN_IN_ADVICE}`;
}

/** The session's page, with the agent that plays on it. */
export class Tab {
  readonly page: Page;
  readonly agent: Agent;
  /** A person can see the page, and answer it there. */
  readonly hasWindow: boolean;
  /** The answer that brought the current document. */
  response?: Response;
  /** What became of the tab, once it can no longer be used. */
  loss?: string;
  readonly #transport: Transport;

  static async on(page: Page, hasWindow: boolean): Promise<Tab> {
    page.setDefaultTimeout(0);
    if (hasWindow) await watchTyping(page);
    return new Tab(page, await transportFor(page), hasWindow);
  }

  private constructor(page: Page, transport: Transport, hasWindow: boolean) {
    this.page = page;
    this.hasWindow = hasWindow;
    this.#transport = transport;
    page.on('crash', () => {
      this.loss ??= "The browser's tab crashed.";
      // DevTools never answers what was asked of a crashed tab, until the tab is closed.
      void this.close();
    });
    page.on('close', () => (this.loss ??= 'The browser or its tab was closed, or crashed.'));
    page.on('response', (response) => {
      if (isTopDocument(response.request())) this.response = response;
    });
    this.agent = createAgent(page, transport);
  }

  /** Loads a page, wherever it redirects to. */
  async open(url: URL): Promise<void> {
    // Pictures and the like are not waited for: the agent knows which requests can bring tools.
    await this.page.goto(url.href, { waitUntil: 'domcontentloaded' }).catch(async (error: unknown) => {
      // The browser's error page is still to come, and would cut short whatever is loaded next.
      if (/net::ERR_(?!ABORTED)/.test(causeOf(error))) {
        await this.page.waitForEvent('load', { timeout: ERROR_PAGE_MS }).catch(() => {});
      }
      throw new Error(
        `${url.href} did not load (${causeOf(error).replace(/ at http.*/, '')}). Check the address, and that its server is running.`,
      );
    });
    const status = this.response?.status() ?? 0;
    const advice = status === 401 || status === 403 ? SIGN_IN_ADVICE : 'Check the address.';
    if (status >= 400) throw new Error(`${url.href} answered HTTP ${status}. ${advice}`);
  }

  /** Loads a page, but stops before a redirect to another origin is followed. */
  async openWithinOrigin(url: URL): Promise<void> {
    // Playwright's own routing does not see redirects.
    const devtools = await this.page.context().newCDPSession(this.page);
    const { frameTree } = await devtools.send('Page.getFrameTree');
    let refused: string | undefined;
    devtools.on('Fetch.requestPaused', ({ requestId, request, frameId }) => {
      const { origin } = new URL(request.url);
      const isForeign = frameId === frameTree.frame.id && origin !== url.origin;
      if (isForeign) refused = origin;
      (isForeign
        ? devtools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : devtools.send('Fetch.continueRequest', { requestId })
      ).catch(() => {});
    });
    try {
      await devtools.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
      await this.open(url);
    } catch (error) {
      if (!refused) throw error;
      throw new Error(`${url.href} redirects to another origin, ${refused}, which was not opened.`, {
        cause: error,
      });
    } finally {
      await devtools.detach().catch(() => {});
    }
  }

  /** Waits for a navigation that a reply announced, and for whatever could still register a tool. */
  async settle(): Promise<void> {
    await this.agent.tools().catch(() => {});
  }

  /** The tools as they stand, without waiting for anything that is loading. */
  async currentTools(): Promise<PageTool[]> {
    return (await this.#transport.list()) ?? [];
  }

  /** The page's tools, once they have stopped changing, or at once if the one named `wanted` is there. */
  async steadyTools(wanted?: string): Promise<PageTool[]> {
    await this.page.waitForLoadState('load', { timeout: LATE_TOOLS_MS }).catch(() => {});
    let tools = await this.agent.tools();
    const giveUp = performance.now() + LATE_TOOLS_MS;
    while (!tools.some(({ name }) => name === wanted) && performance.now() < giveUp) {
      const earlier = tools;
      await delay(STEADY_MS);
      tools = await this.agent.tools();
      if (wanted === undefined && tools.length && isDeepStrictEqual(tools, earlier)) break;
    }
    return tools;
  }

  /** Gives up a tab that no longer answers. In a window it may hold the person's work, so it is theirs to close. */
  async closeIfFrozen(): Promise<void> {
    if (this.hasWindow) return;
    const answers = this.page.evaluate('true').catch(() => true);
    if (await Promise.race([answers, delay(FROZEN_MS, false, { ref: false })])) return;
    this.loss ??= 'The page stopped responding, and was closed.';
    await this.close();
  }

  /** Leaves the tab to the person if they have unsaved input in it. A frozen page cannot tell, and is closed. */
  async closeUnlessTypedIn(): Promise<void> {
    if (!(await Promise.race([hasUnsavedInput(this.page), delay(TYPING_CHECK_MS, false)])))
      await this.close();
  }

  async close(): Promise<void> {
    const context = this.page.context();
    // A browser with a window ends with its last tab.
    const isLast = this.hasWindow && !this.page.isClosed() && context.pages().length === 1;
    if (isLast) await context.newPage().catch(() => {});
    await this.page.close().catch(() => {});
  }
}
