import { setTimeout as delay } from 'node:timers/promises';
import type { Page, Request } from 'playwright-core';
import { listenUntil } from './listen.js';

const POLL_MS = 10;
/** A script that has just arrived may yet fetch another. */
const QUIET_MS = 150;
/** How long an announced navigation may take to begin. A `mailto:` link never does. */
const DEPARTURE_MS = 1000;
const CODE = new Set(['document', 'script']);
/** These bring tools only while a page starts up. Later they are calls, or polling. */
const DATA = new Set(['fetch', 'xhr']);

/** Polls until `test` passes or `deadline` (on the clock of `performance.now`) is reached. */
export async function until(deadline: number, test: () => boolean | Promise<boolean>): Promise<boolean> {
  while (!(await test())) {
    if (performance.now() > deadline) return false;
    await delay(POLL_MS);
  }
  return true;
}

export function isTopDocument(request: Request): boolean {
  return request.isNavigationRequest() && !request.serviceWorker() && !request.frame().parentFrame();
}

/** Follows a page's loading, to know when its tools are all there. */
export class PageWatch {
  /** Documents that the top frame has committed to, and fragments that it has moved to. */
  navigations = 0;
  /** The HTTP status of the top frame's latest document. */
  status?: number;
  readonly #page: Page;
  readonly #loading = new Set<Request>();
  readonly #earlier: Promise<void>;
  #lastActivity = performance.now();
  #isStarting = true;
  #departure?: { navigations: number; announced: number };

  /** It follows the page until `signal` aborts. */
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
    this.#earlier = this.#adoptEarlierRequests().catch(() => {});
  }

  /** Notes that a call, sent when the count of `navigations` stood at that number, said the page will leave. */
  expectDeparture(navigations: number): void {
    this.#departure = { navigations, announced: performance.now() };
  }

  /** Notes that the announced navigation ended without another page. */
  noteStayed(): void {
    this.#departure = undefined;
  }

  /** Waits for a navigation that a reply announced, so that the next step meets the next page. */
  async departed(deadline: number): Promise<void> {
    if (!this.#departure) return;
    const { navigations, announced } = this.#departure;
    this.#departure = undefined;
    const isUnderWay = (): boolean =>
      performance.now() < announced + DEPARTURE_MS ||
      [...this.#loading].some((request) => isTopDocument(request));
    await until(deadline, () => this.navigations > navigations || this.#page.isClosed() || !isUnderWay());
  }

  /** Waits until nothing that could register a tool has been loading for a moment. */
  async settled(deadline: number): Promise<void> {
    await Promise.all([this.#earlier, this.departed(deadline)]);
    const isQuiet = (): boolean => !this.#loading.size && performance.now() > this.#lastActivity + QUIET_MS;
    const settled = await until(deadline, async () => {
      if (!isQuiet()) return this.#page.isClosed();
      // A busy page answers only after the work in hand, which may start more loading.
      await this.#page.evaluate('0').catch(() => {});
      return isQuiet();
    });
    // What is still open is a long poll, and is not waited for twice.
    if (!settled) this.#loading.clear();
    this.#isStarting = false;
  }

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

  #begin(request: Request): void {
    if (isTopDocument(request)) {
      this.#loading.clear();
      this.#isStarting = true;
    }
    const type = request.resourceType();
    if (CODE.has(type) || (this.#isStarting && DATA.has(type))) this.#loading.add(request);
  }

  #end(request: Request): void {
    if (this.#loading.delete(request)) this.#lastActivity = performance.now();
  }
}
