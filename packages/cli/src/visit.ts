import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { interruption } from './interruption.js';
import { BrowserSession, type SessionOptions } from './session/browser-session.js';
import { redirectNotice, type Tab } from './session/tab.js';
import { note, progress } from './terminal.js';

export interface VisitOptions extends SessionOptions {
  /** Seconds for the whole visit. */
  timeout: number;
  /** Runs before the page loads. */
  prepare?(page: Page): unknown;
  /** Gives a sentence to add to the message of a time-out or an interruption. */
  ifCutShort?(): string;
}

/** Opens one page for a command, for as long as `work` takes, unless the time-out or a signal comes first. */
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
  const cutShort = (cause: string, advice = ''): never => {
    throw new Error(`${cause}${options.ifCutShort?.() ?? ''}${advice}`);
  };
  try {
    return await Promise.race([
      run(),
      interruption().then(() => cutShort('Interrupted.')),
      delay(options.timeout * 1000).then(() =>
        cutShort(`Gave up on ${url.href} after ${options.timeout} s.`, ' --timeout allows longer.'),
      ),
    ]);
  } finally {
    await session.dispose();
  }
}
