import type { Frame, Page, Request } from 'playwright-core';

/** Enough that nothing still refers to the oldest. */
const KEPT = 100;

/** The part of Playwright's inside that is used here. Without it, only the memory is not freed. */
interface Inside {
  _connection?: { toImpl?(object: unknown): unknown };
}
interface Dispatchers {
  existingDispatcher?(object: unknown): { _dispose?(reason: 'gc'): void } | undefined;
}

function forget(object: Request | Frame): void {
  const connection = (object as Inside)._connection;
  const dispatchers = connection?.toImpl?.(connection) as Dispatchers | undefined;
  dispatchers?.existingDispatcher?.(connection?.toImpl?.(object))?._dispose?.('gc');
}

/**
 * Keeps a long-lived page's memory flat. Playwright holds on to its last 10,000 requests and frames, at some
 * 18 KB for each request, and has no public way to let go of one. This does what it would do at that limit, sooner.
 */
export function forgetFinished(page: Page): void {
  const finished: (Request | Frame)[] = [];
  const add = (object: Request | Frame): void => {
    if (finished.push(object) <= KEPT) return;
    try {
      forget(finished.shift()!);
    } catch {
      // Playwright has let go of it already.
    }
  };
  page.on('requestfinished', add).on('requestfailed', add).on('framedetached', add);
}
