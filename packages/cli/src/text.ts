// Small helpers for wording messages.

const MAX_ITEMS_SHOWN = 20;

/** Collapses line breaks, so that text from a page cannot pose as a separate line of the command's output. */
export const oneLine = (text: string): string => text.replace(/[ \t\r\n]+/g, ' ').trim();

/** Gives "1 tool" or "2 tools". */
export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Joins items with commas, and cuts a long list short. */
export const shortList = (items: string[]): string =>
  items.slice(0, MAX_ITEMS_SHOWN).join(', ') + (items.length > MAX_ITEMS_SHOWN ? ', …' : '');
