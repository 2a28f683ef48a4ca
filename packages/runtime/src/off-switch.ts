import { hub } from './hub.js';

export const OFF_KEY = 'menupan:off';

declare module './hub.js' {
  interface Hub {
    /** The visitor chose off, and storage refused to keep it. */
    offUnsaved?: boolean;
  }
}

/** Reads the visitor's switch into the hub. Any stored value means off, so a damaged one fails closed. */
export function readOffSwitch(): void {
  const page = hub();
  try {
    page.off = page.offUnsaved || localStorage.getItem(OFF_KEY) !== null;
  } catch {
    // With storage blocked, the switch lasts as long as the page.
  }
}
