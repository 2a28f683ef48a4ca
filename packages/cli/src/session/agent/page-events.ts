// Small tools for following a Playwright page.
import type { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page, Request as PlaywrightRequest } from 'playwright-core';

const POLL_MS = 10;

/**
 * Polls until `test` passes, and resolves with false if `deadline`, a time of `performance.now()`, comes
 * first.
 */
export async function pollUntil(deadline: number, test: () => boolean | Promise<boolean>): Promise<boolean> {
  while (!(await test())) {
    if (performance.now() > deadline) return false;
    await delay(POLL_MS);
  }
  return true;
}

/** Whether the request loads a document into the top frame. */
export function isTopDocument(request: PlaywrightRequest): boolean {
  return request.isNavigationRequest() && !request.serviceWorker() && !request.frame().parentFrame();
}

/** Returns a version of `page.on` whose listeners are removed when `signal` aborts. */
export function listenUntil(page: Page, signal: AbortSignal): Page['on'] {
  const emitter = page as unknown as EventEmitter;
  const added: Parameters<EventEmitter['on']>[] = [];
  signal.addEventListener('abort', () => added.forEach((pair) => emitter.off(...pair)));
  return ((...pair: (typeof added)[number]) => {
    added.push(pair);
    return emitter.on(...pair);
  }) as unknown as Page['on'];
}
