import { hub } from './hub.js';

export const OFF_KEY = 'menupan:off';

/** Reads the visitor's switch into the hub. Any stored value means off, so a damaged one fails closed. */
export function readOffSwitch(): void {
  try {
    hub().off = localStorage.getItem(OFF_KEY) !== null;
  } catch {
    // With storage blocked, the switch lasts as long as the page.
  }
}
