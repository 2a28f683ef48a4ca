import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Page, Response as PlaywrightResponse } from 'playwright-core';
import { waitAtMost } from '../../../runtime/src/wait-at-most.js';
import { type Agent, createAgent } from './agent/agent.js';
import { transportFor } from './agent/devtools.js';
import { isTopDocument } from './agent/page-events.js';
import type { PageTool, Transport } from './agent/transport.js';
import { tabHasUnsavedInput, watchTyping } from './consent/unsaved-input.js';
import { causeOf } from './playwright.js';

/** How long to wait for tools that a page registers from a timer, which no network request reveals. */
const LATE_TOOLS_MS = 2000;
/** A list of tools counts as complete once it has not changed for this long. */
const UNCHANGED_MS = 500;
/** A page that takes longer than this to evaluate a trivial script is frozen. */
const FROZEN_MS = 3000;
/** How long the browser may take to show its error page after a load has failed. */
const ERROR_PAGE_MS = 1000;
/** How long a page may take to say whether it has unsaved input. */
const UNSAVED_CHECK_MS = 1000;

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

/** The session's page, with the agent that lists and calls its tools. */
export class Tab {
  readonly page: Page;
  readonly agent: Agent;
  /** A person can see the page, and answer it there. */
  readonly hasWindow: boolean;
  /** The HTTP response that delivered the current document. */
  response?: PlaywrightResponse;
  /** A sentence that says why the tab can no longer be used. It is absent while the tab works. */
  lostBecause?: string;
  readonly #transport: Transport;

  static async create(page: Page, hasWindow: boolean): Promise<Tab> {
    page.setDefaultTimeout(0);
    if (hasWindow) await watchTyping(page);
    return new Tab(page, await transportFor(page), hasWindow);
  }

  private constructor(page: Page, transport: Transport, hasWindow: boolean) {
    this.page = page;
    this.hasWindow = hasWindow;
    this.#transport = transport;
    page.on('crash', () => {
      this.lostBecause ??= "The browser's tab crashed.";
      // DevTools leaves commands to a crashed tab unanswered until the tab is closed.
      void this.close();
    });
    page.on('close', () => (this.lostBecause ??= 'The browser or its tab was closed, or crashed.'));
    page.on('response', (response) => {
      if (isTopDocument(response.request())) this.response = response;
    });
    this.agent = createAgent(page, transport);
  }

  /** Loads a page, wherever it redirects to. */
  async open(url: URL): Promise<void> {
    // There is no need to wait for images, as the agent waits for the requests that can bring tools.
    await this.page.goto(url.href, { waitUntil: 'domcontentloaded' }).catch(async (error: unknown) => {
      // The browser's error page has yet to load, and would interrupt the next navigation.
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

  /** The tools that the page has now, without waiting for anything that is loading. */
  async currentTools(): Promise<PageTool[]> {
    return (await this.#transport.list()) ?? [];
  }

  /** Waits until the page offers the tool named `wanted`, or without a name until its tools stop changing. */
  async waitForTools(wanted?: string): Promise<PageTool[]> {
    await this.page.waitForLoadState('load', { timeout: LATE_TOOLS_MS }).catch(() => {});
    let tools = await this.agent.tools();
    const deadline = performance.now() + LATE_TOOLS_MS;
    while (!tools.some(({ name }) => name === wanted) && performance.now() < deadline) {
      const earlier = tools;
      await delay(UNCHANGED_MS);
      tools = await this.agent.tools();
      if (wanted === undefined && tools.length && isDeepStrictEqual(tools, earlier)) break;
    }
    return tools;
  }

  /**
   * Closes a tab that no longer answers. A tab in a window is left open, as it may hold the person's work.
   */
  async closeIfFrozen(): Promise<void> {
    if (this.hasWindow) return;
    const answering = this.page.evaluate('true').catch(() => true);
    if (await waitAtMost(answering, { milliseconds: FROZEN_MS })) return;
    this.lostBecause ??= 'The page stopped responding, and was closed.';
    await this.close();
  }

  /** Closes the tab unless the person has unsaved input in it. A frozen page cannot say, so it is closed. */
  async closeUnlessTypedIn(): Promise<void> {
    const isTypedIn = await waitAtMost(tabHasUnsavedInput(this.page), { milliseconds: UNSAVED_CHECK_MS });
    if (!isTypedIn) await this.close();
  }

  async close(): Promise<void> {
    const context = this.page.context();
    // A browser with a window quits when its last tab closes, so a blank tab is opened first.
    const isLast = this.hasWindow && !this.page.isClosed() && context.pages().length === 1;
    if (isLast) await context.newPage().catch(() => {});
    await this.page.close().catch(() => {});
  }
}
