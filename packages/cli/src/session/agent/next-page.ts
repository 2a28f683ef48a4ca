import type { Page, Request as PlaywrightRequest } from 'playwright-core';
import { HANDLER_DEADLINE } from '../../../../runtime/src/deadlines.js';
import { STAYED_EVENT } from '../../../../runtime/src/pending.js';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { isTopDocument, listenUntil, pollUntil } from './page-events.js';
import { failure, MAY_HAVE_RUN } from './replies.js';

/**
 * How long an announced navigation may take to begin. It may never begin, as the person can refuse to leave.
 */
const START_MS = 5000;
/** The server gets as long to answer as a tool gets to run by default. */
const ANSWER_MS = HANDLER_DEADLINE * 1000;
/** The browser reports a download a moment after it has given up the navigation. */
const DOWNLOAD_MS = 2000;

/** One request of the top frame for a document. A redirect starts another. */
interface LoadAttempt {
  request: PlaywrightRequest;
  status?: number;
  error?: string;
  /** The name of the file, if the answer was a download. */
  download?: string;
  /** The answer has become the frame's document. */
  isCommitted?: boolean;
}

export interface Arrival {
  /** Another document has replaced the one that was called. */
  hasArrived: boolean;
  /** The outcome as far as the browser shows it: an error status, a network failure, a 204 or a download. */
  browserResult?: ToolResult;
}

/** Follows the top frame's page loads, to tell how the one that a call started has ended. */
export class NextPage {
  /** How many page loads have begun. */
  loads = 0;
  readonly #page: Page;
  #latest?: LoadAttempt;

  /** Follows the page until `signal` aborts. */
  constructor(page: Page, signal: AbortSignal) {
    this.#page = page;
    const on = listenUntil(page, signal);
    const loadOf = (request: PlaywrightRequest): Partial<LoadAttempt> =>
      request === this.#latest?.request ? this.#latest : {};
    on('request', (request) => {
      if (!isTopDocument(request)) return;
      this.loads++;
      this.#latest = { request };
    });
    on('response', (response) => (loadOf(response.request()).status = response.status()));
    on('requestfailed', (request) => (loadOf(request).error = request.failure()?.errorText));
    on('download', (download) => {
      if (this.#latest) this.#latest.download = download.suggestedFilename();
    });
    on('framenavigated', (frame) => {
      if (!frame.parentFrame() && this.#latest?.status) this.#latest.isCommitted = true;
    });
  }

  get hasArrived(): boolean {
    return Boolean(this.#latest?.isCommitted);
  }

  /** Waits for the next page load to end. Pass the value that `loads` had when the call was sent. */
  async waitForLoad(loads: number, signal?: AbortSignal): Promise<Arrival> {
    const waitFor = async (milliseconds: number, test: () => unknown): Promise<boolean> => {
      const isOver = (): boolean => Boolean(test() || signal?.aborted || this.#page.isClosed());
      await pollUntil(performance.now() + milliseconds, isOver);
      return Boolean(test());
    };
    const hasEnded =
      (await waitFor(START_MS, () => this.loads > loads)) &&
      (await waitFor(ANSWER_MS, () => this.#latest!.isCommitted || this.#latest!.error));
    if (!hasEnded) return { hasArrived: false };
    const load = this.#latest!;
    if (load.isCommitted) return { hasArrived: true, browserResult: httpErrorOf(load) };

    if (load.status && !isEmpty(load) && !httpErrorOf(load)) await waitFor(DOWNLOAD_MS, () => load.download);
    // The page cannot see that its navigation has ended, so it is told. That may fail if an error page
    // replaces it.
    await this.#page.evaluate((type) => dispatchEvent(new Event(type)), STAYED_EVENT).catch(() => {});
    return { hasArrived: false, browserResult: httpErrorOf(load) ?? resultWithoutPage(load) };
  }
}

const isEmpty = ({ status }: LoadAttempt): boolean => status === 204 || status === 205;

function httpErrorOf({ status = 0 }: LoadAttempt): ToolResult | undefined {
  return status >= 400 ? failure('http_error', `The server answered ${status}. ${MAY_HAVE_RUN}`) : undefined;
}

function resultWithoutPage(load: LoadAttempt): ToolResult {
  if (load.download !== undefined) return { ok: true, result: { downloaded: load.download } };
  if (isEmpty(load)) return { ok: true };
  return load.error === 'net::ERR_ABORTED'
    ? failure('unconfirmed', `The page stopped loading before an answer came. ${MAY_HAVE_RUN}`)
    : failure('failed', `No answer came (${load.error}). ${MAY_HAVE_RUN}`);
}
