// Loads Playwright, and holds everything that relies on its error format or its private parts.
import { createRequire } from 'node:module';
import type { BrowserType, Frame, Page, Request as PlaywrightRequest } from 'playwright-core';

/**
 * Playwright's driver for Chromium, which is loaded on first use. `require` takes less than half as long as
 * `import`, which first scans Playwright's megabytes of CommonJS for the names that they export.
 */
export function chromiumDriver(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}

/** The cause in a Playwright error, without the method's name before it and the call log after it. */
export const causeOf = (error: unknown): string =>
  (error as Error).message.split('\n', 1)[0]!.replace(/^\w+\.\w+: /, '');

/**
 * The private members that this file uses. All are optional, because any Playwright release may drop them.
 */
interface PlaywrightInternals {
  _connection?: PlaywrightInternals;
  toImpl?(publicObject: unknown): PlaywrightInternals | undefined;
  _innerDefaultArgs?(options: object): string[];
  existingDispatcher?(internalObject: unknown): PlaywrightInternals | undefined;
  _dispose?(reason: 'gc'): void;
}

const connectionOf = (publicObject: object): PlaywrightInternals | undefined =>
  (publicObject as PlaywrightInternals)._connection;

/**
 * The flags that Playwright itself passes to Chromium, or an empty list if this release does not reveal them.
 */
export function defaultChromiumFlags(): string[] {
  const driver = chromiumDriver();
  try {
    return connectionOf(driver)?.toImpl?.(driver)?._innerDefaultArgs?.({}) ?? [];
  } catch {
    return [];
  }
}

/** This many finished requests and frames are kept, so that nothing still uses the one that is released. */
const FINISHED_KEPT = 100;

/**
 * Keeps the memory of a long-lived page flat. Playwright holds its last 10,000 requests and frames, at about
 * 18 KB a request, and has no public way to release one. This function releases them as Playwright would, but
 * sooner.
 */
export function releaseFinishedRequests(page: Page): void {
  const finished: (PlaywrightRequest | Frame)[] = [];
  const onFinished = (object: PlaywrightRequest | Frame): void => {
    if (finished.push(object) > FINISHED_KEPT) release(finished.shift()!);
  };
  page.on('requestfinished', onFinished).on('requestfailed', onFinished).on('framedetached', onFinished);
}

function release(object: PlaywrightRequest | Frame): void {
  const connection = connectionOf(object);
  try {
    connection?.toImpl?.(connection)?.existingDispatcher?.(connection.toImpl(object))?._dispose?.('gc');
  } catch {
    // Playwright has already released the object.
  }
}
