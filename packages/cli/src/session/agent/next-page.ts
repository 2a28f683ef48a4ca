import type { Page, Request } from 'playwright-core';
import { STAYED_EVENT } from '../../../../runtime/src/pending.js';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { listenUntil } from './listen.js';
import { isTopDocument, until } from './page-watch.js';
import { failure, MAY_HAVE_RUN } from './replies.js';

/** How long an announced navigation may take to begin. The person can refuse to leave a page. */
const START_MS = 5000;
/** As long as a tool may run by default. */
const ANSWER_MS = 120_000;
/** The browser reports a download a moment after it has given up the navigation. */
const DOWNLOAD_MS = 2000;

/** One attempt of the top frame to load a page, through its redirects. */
interface LoadAttempt {
  request: Request;
  status?: number;
  error?: string;
  download?: string;
  isCommitted?: boolean;
}

export interface Arrival {
  /** Another document has replaced the one that was called. */
  hasArrived: boolean;
  /** What the browser alone can tell of the outcome. */
  seen?: ToolResult;
}

/** Follows the top frame's page loads, to tell how the one that a call started has ended. */
export class NextPage {
  loads = 0;
  readonly #page: Page;
  #latest?: LoadAttempt;

  /** It follows the page until `signal` aborts. */
  constructor(page: Page, signal: AbortSignal) {
    this.#page = page;
    const on = listenUntil(page, signal);
    const loadOf = (request: Request): Partial<LoadAttempt> =>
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

  /** Waits for the end of the first load that begins once `loads` have. */
  async after(loads: number, signal?: AbortSignal): Promise<Arrival> {
    const waitFor = async (milliseconds: number, test: () => unknown): Promise<boolean> => {
      const isOver = (): boolean => Boolean(test() || signal?.aborted || this.#page.isClosed());
      await until(performance.now() + milliseconds, isOver);
      return Boolean(test());
    };
    const hasEnded =
      (await waitFor(START_MS, () => this.loads > loads)) &&
      (await waitFor(ANSWER_MS, () => this.#latest!.isCommitted || this.#latest!.error));
    if (!hasEnded) return { hasArrived: false };
    const load = this.#latest!;
    if (load.isCommitted) return { hasArrived: true, seen: errorStatus(load) };

    if (load.status && !isEmpty(load) && !errorStatus(load)) await waitFor(DOWNLOAD_MS, () => load.download);
    // A page that has been replaced by the browser's error page needs no telling.
    await this.#page.evaluate((type) => dispatchEvent(new Event(type)), STAYED_EVENT).catch(() => {});
    return { hasArrived: false, seen: errorStatus(load) ?? withoutPage(load) };
  }
}

const isEmpty = ({ status }: LoadAttempt): boolean => status === 204 || status === 205;

function errorStatus({ status = 0 }: LoadAttempt): ToolResult | undefined {
  return status >= 400 ? failure('http_error', `The server answered ${status}. ${MAY_HAVE_RUN}`) : undefined;
}

function withoutPage(load: LoadAttempt): ToolResult {
  if (load.download !== undefined) return { ok: true, result: { downloaded: load.download } };
  if (isEmpty(load)) return { ok: true };
  return load.error === 'net::ERR_ABORTED'
    ? failure('unconfirmed', `The page stopped loading before an answer came. ${MAY_HAVE_RUN}`)
    : failure('failed', `No answer came (${load.error}). ${MAY_HAVE_RUN}`);
}
