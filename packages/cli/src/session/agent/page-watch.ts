import type { Page, Request as PlaywrightRequest } from 'playwright-core';
import { isTopDocument, listenUntil, pollUntil } from './page-events.js';

/** The network must be quiet for this long, because a script that has just arrived may fetch another. */
const QUIET_MS = 150;
/** How long an announced navigation may take to begin. One to a `mailto:` address never begins. */
const NAVIGATION_START_MS = 1000;
/** Requests of these types can register tools at any time. */
const CODE_TYPES = new Set(['document', 'script']);
/**
 * Requests of these types count only while a page starts up. Later ones come from tool calls, or from
 * polling.
 */
const DATA_TYPES = new Set(['fetch', 'xhr']);

/** Follows a page's loading, to know when its tools are all there. */
export class PageWatch {
  /** How often the top frame has navigated, to another document or within one. */
  navigations = 0;
  /** The HTTP status of the top frame's latest document. */
  status?: number;
  readonly #page: Page;
  readonly #loading = new Set<PlaywrightRequest>();
  readonly #earlierRequestsAdopted: Promise<void>;
  #lastActivity = performance.now();
  #isStarting = true;
  #expected?: { navigations: number; announced: number };

  /** Follows the page until `signal` aborts. */
  constructor(page: Page, signal: AbortSignal) {
    this.#page = page;
    const on = listenUntil(page, signal);
    on('request', (request) => this.#begin(request));
    on('requestfinished', (request) => this.#end(request));
    on('requestfailed', (request) => this.#end(request));
    on('response', (response) => {
      if (isTopDocument(response.request())) this.status = response.status();
    });
    on('framenavigated', (frame) => {
      this.#lastActivity = performance.now();
      if (!frame.parentFrame()) this.navigations++;
    });
    this.#earlierRequestsAdopted = this.#adoptEarlierRequests().catch(() => {});
  }

  /**
   * Records that a call has announced a navigation. Pass the value that `navigations` had when the call was
   * sent.
   */
  expectNavigation(navigations: number): void {
    this.#expected = { navigations, announced: performance.now() };
  }

  /** Records that the announced navigation has ended without loading another page. */
  stopExpectingNavigation(): void {
    this.#expected = undefined;
  }

  /** Waits for a navigation that a reply announced, so that the next step runs on the new page. */
  async waitForNavigation(deadline: number): Promise<void> {
    if (!this.#expected) return;
    const { navigations, announced } = this.#expected;
    this.#expected = undefined;
    const isUnderWay = (): boolean =>
      performance.now() < announced + NAVIGATION_START_MS ||
      [...this.#loading].some((request) => isTopDocument(request));
    await pollUntil(deadline, () => this.navigations > navigations || this.#page.isClosed() || !isUnderWay());
  }

  /** Waits until nothing that could register a tool has been loading for a moment. */
  async waitUntilQuiet(deadline: number): Promise<void> {
    await Promise.all([this.#earlierRequestsAdopted, this.waitForNavigation(deadline)]);
    const isQuiet = (): boolean => !this.#loading.size && performance.now() > this.#lastActivity + QUIET_MS;
    const becameQuiet = await pollUntil(deadline, async () => {
      if (!isQuiet()) return this.#page.isClosed();
      // A busy page answers only when its current script ends, and that script may start more requests.
      await this.#page.evaluate('0').catch(() => {});
      return isQuiet();
    });
    // A request that outlasts the deadline is probably a long poll, so later calls do not wait for it again.
    if (!becameQuiet) this.#loading.clear();
    this.#isStarting = false;
  }

  /** Tracks the requests that were already under way when the agent connected. */
  async #adoptEarlierRequests(): Promise<void> {
    for (const request of await this.#page.requests()) {
      if (request.timing().responseEnd >= 0 || request.failure()) continue;
      this.#begin(request);
      void request
        .response()
        .then((response) => response?.body())
        .catch(() => {})
        .then(() => this.#end(request));
    }
  }

  #begin(request: PlaywrightRequest): void {
    if (isTopDocument(request)) {
      this.#loading.clear();
      this.#isStarting = true;
    }
    const type = request.resourceType();
    if (CODE_TYPES.has(type) || (this.#isStarting && DATA_TYPES.has(type))) this.#loading.add(request);
  }

  #end(request: PlaywrightRequest): void {
    if (this.#loading.delete(request)) this.#lastActivity = performance.now();
  }
}
