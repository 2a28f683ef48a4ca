import { FINISHED } from '../page/waiting.js';

/**
 * Call this in an event's capturing phase. `then` runs after the page's own listeners, wherever the event stops,
 * and in time to cancel it. Only `stopImmediatePropagation()` gets ahead of it.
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
