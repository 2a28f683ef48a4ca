/** How soon a second press must come to belong with the first. */
const SECOND_PRESS_MS = 500;
/** A held key may take this long to start repeating. */
const REPEAT_DELAY_MS = 1100;
const NEAR_PX = 48;
const EVENTS =
  'pointerdown pointerup mousedown mouseup touchstart touchend click dblclick keydown keypress keyup';

/**
 * Keeps the rest of the gesture that closed a dialog from the page behind it: the second half of a double tap,
 * or a key that is held or pressed again. `press` is how that gesture began. Any other input goes through.
 */
export function shieldPage(press?: Event): void {
  if (!press) return;
  const shield = new AbortController();
  let [timer, lastAt] = [0, press.timeStamp];
  const extend = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => shield.abort(), REPEAT_DELAY_MS);
  };
  const swallow = (event: Event): void => {
    const isSoon = event.timeStamp - lastAt < SECOND_PRESS_MS || (event as KeyboardEvent).repeat;
    // The next dialog has a guard of its own.
    const isOurs = event.composedPath().some((node) => (node as Element).localName === 'webmcp-confirm');
    if (!event.isTrusted || !isSoon || isOurs || !isSameInput(press, event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    lastAt = event.timeStamp;
    extend();
  };
  // After a long press, the time to a second press is counted from the release that closed the dialog.
  lastAt = Math.max(lastAt, window.event?.timeStamp ?? 0);
  for (const type of EVENTS.split(' '))
    addEventListener(type, swallow, { capture: true, passive: false, signal: shield.signal });
  extend();
}

function isSameInput(press: Event, event: Event): boolean {
  if (press instanceof KeyboardEvent) return event instanceof KeyboardEvent && event.key === press.key;
  const [first, second] = [
    press as MouseEvent,
    (event as TouchEvent).changedTouches?.[0] ?? (event as MouseEvent),
  ];
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) < NEAR_PX;
}
