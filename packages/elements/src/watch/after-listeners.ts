import { FINISHED } from '../page/waiting.js';

/**
 * Runs `then` after the page's listeners for an event, while the event can still be cancelled. Call this in the
 * capturing phase. It works with `stopPropagation()`, but not with `stopImmediatePropagation()`.
 */
export function afterListeners(event: Event, signal: AbortSignal, then: () => void): void {
  const dispatch = new AbortController();
  const path = event.composedPath();
  for (const target of path) {
    const listener = (heard: Event): void => {
      if (heard !== event || !(event.cancelBubble || target === path.at(-1))) return;
      dispatch.abort(FINISHED);
      then();
    };
    EventTarget.prototype.addEventListener.call(target, event.type, listener, {
      signal: AbortSignal.any([dispatch.signal, signal]),
    });
  }
}
