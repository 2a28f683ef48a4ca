import { queryAll, builtIn } from '../markup/dom.js';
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

/** The visible matches of `selector`, in the tree of `near` or else in its document. None lies inside another. */
export function shownRegions(near: Element, selector?: string): Element[] {
  if (!selector) return [];
  const own = builtIn(near, 'isConnected') ? queryAll(rootOf(near), selector) : [];
  const found = own.length ? own : queryAll(builtIn(near, 'ownerDocument'), selector);
  let last: Element | undefined;
  return found
    .filter((match) => !(last && builtIn(last, 'contains').call(last, match)) && (last = match))
    .filter(isVisible);
}

/** One page of the text of regions. */
export function excerpt(regions: Element[], redactor: Redactor, offset = 0): Excerpt {
  return pageOfText(pageText(regions, redactor, offset + PAGE_LENGTH), offset, PAGE_LENGTH);
}

/** At most `length` characters of a text. The cut spares a link, which would be of no use in two halves. */
export function pageOfText(text: string, offset: number, length: number): Excerpt {
  let end = offset + length;
  if (end >= text.length) return { text: text.slice(offset) };
  end -= /\[[^[\]\n]*(\](\([^\s)]*)?)?$/.exec(text.slice(end - length / 4, end))?.[0].length ?? 0;
  if (/[\uD800-\uDBFF]/.test(text[end - 1]!)) end--;
  return { text: text.slice(offset, end), truncated: true, nextOffset: end };
}

/** The result of an action. It has no `nextOffset`, as nothing is submitted twice to read on. */
export function outcomeText(regions: Element[], redactor: Redactor): Excerpt {
  const { nextOffset: _, ...result } = excerpt(regions, redactor);
  return result;
}
