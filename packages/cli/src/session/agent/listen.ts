import type { EventEmitter } from 'node:events';
import type { Page } from 'playwright-core';

/** Gives the page's `on`, for listeners that are removed when `signal` aborts. */
export function listenUntil(page: Page, signal: AbortSignal): Page['on'] {
  const emitter = page as unknown as EventEmitter;
  const added: Parameters<EventEmitter['on']>[] = [];
  signal.addEventListener('abort', () => added.forEach((pair) => emitter.off(...pair)));
  return ((...pair: (typeof added)[number]) => {
    added.push(pair);
    return emitter.on(...pair);
  }) as unknown as Page['on'];
}
