import { builtIn, queryAll } from '../markup/dom.js';
import { rootOf } from './live-page.js';
import { pageText } from './page-text.js';
import type { Redactor } from './redaction.js';
import { isVisible } from './visibility.js';

export const PAGE_LENGTH = 4000;

export interface Excerpt {
  text: string;
  truncated?: true;
  nextOffset?: number;
}

/** Finds the outermost visible matches of `selector`, in the shadow root of `near` or else in its document. */
export function shownRegions(near: Element, selector?: string): Element[] {
  if (!selector) return [];
  const own = builtIn(near, 'isConnected') ? queryAll(rootOf(near), selector) : [];
  const found = own.length ? own : queryAll(builtIn(near, 'ownerDocument'), selector);
  let last: Element | undefined;
  return found
    .filter((match) => !(last && builtIn(last, 'contains').call(last, match)) && (last = match))
    .filter(isVisible);
}

/** Reads up to `PAGE_LENGTH` characters of the regions' text, starting at `offset`. */
export function excerpt(regions: Element[], redactor: Redactor, offset = 0): Excerpt {
  return pageOfText(pageText(regions, redactor, offset + PAGE_LENGTH), offset, PAGE_LENGTH);
}

/** Takes at most `length` characters of a text, and cuts earlier to avoid splitting a link or a character. */
export function pageOfText(text: string, offset: number, length: number): Excerpt {
  let end = offset + length;
  if (end >= text.length) return { text: text.slice(offset) };
  end -= /\[[^[\]\n]*(\](\([^\s)]*)?)?$/.exec(text.slice(end - length / 4, end))?.[0].length ?? 0;
  if (/[\uD800-\uDBFF]/.test(text[end - 1]!)) end--;
  return { text: text.slice(offset, end), truncated: true, nextOffset: end };
}

/** Reads an action's result. It has no `nextOffset`, because reading on would mean submitting again. */
export function outcomeText(regions: Element[], redactor: Redactor): Excerpt {
  const { nextOffset: _, ...result } = excerpt(regions, redactor);
  return result;
}
