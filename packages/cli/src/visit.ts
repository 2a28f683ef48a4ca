import type { Page } from 'playwright-core';
import { waitAtMost } from '../../runtime/src/wait-at-most.js';
import { catchInterruption } from './interruption.js';
import { BrowserSession, type SessionOptions } from './session/browser-session.js';
import { redirectNotice, type Tab } from './session/tab.js';
import { note, progress } from './terminal.js';

export interface VisitOptions extends SessionOptions {
  /** The time limit for the whole visit, in seconds. */
  timeout: number;
  /** Runs before the page loads. */
  prepare?(page: Page): unknown;
  /** Gives a sentence to add to the message of a time-out or an interruption. */
  warningIfStopped?(): string;
}

/**
 * Opens a page in a browser, runs `work` on it, and closes the browser. A time-out or Ctrl+C makes it reject.
 */
export async function visit<T>(url: URL, options: VisitOptions, work: (tab: Tab) => Promise<T>): Promise<T> {
  const session = new BrowserSession(options);
  const run = async (): Promise<T> => {
    progress('Starting the browser');
    const tab = await session.tab();
    await options.prepare?.(tab.page);
    progress(`Loading ${url.href}`);
    await tab.open(url);
    progress('Waiting for the tools');
    // A script may redirect too, so the address is read once the page has settled.
    await tab.settle();
    const notice = redirectNotice(url, tab);
    if (notice) note(notice);
    return work(tab);
  };
  const interrupted = catchInterruption();
  const warning = (): string => options.warningIfStopped?.() ?? '';
  const onTimeout = (): never => {
    throw new Error(
      `Gave up on ${url.href} after ${options.timeout} s.${warning()} Use --timeout to allow more time.`,
    );
  };
  try {
    return await waitAtMost(run(), { milliseconds: options.timeout * 1000, signal: interrupted, onTimeout });
  } catch (error) {
    throw interrupted.aborted ? new Error(`Interrupted.${warning()}`) : error;
  } finally {
    await session.dispose();
  }
}
