import { LivePage } from '../live/live-page.js';
import { all, builtIn, closest, IGNORED, matches } from '../markup/dom.js';
import { isShown, pageText } from './page-text.js';
import type { Redactor } from './redaction.js';

const PAGE_LENGTH = 4000;

export interface Excerpt {
  text: string;
  truncated?: true;
  nextOffset?: number;
}

/** Leaves out the matches that lie inside another. */
export function outermost(matches: Element[]): Element[] {
  let last: Element | undefined;
  return matches.filter((match) => !(last && builtIn(last, 'contains').call(last, match)) && (last = match));
}

export function liveRegions(near: Element, selector?: string): Element[] {
  return selector ? outermost(new LivePage().select(near.isConnected ? near : document.body, selector)) : [];
}

/** One page of the text of regions that are in the document. */
export function excerpt(regions: Element[], redactor: Redactor, offset = 0): Excerpt {
  const text = pageText(regions.filter(isShown), redactor, offset + PAGE_LENGTH);
  let end = offset + PAGE_LENGTH;
  if (end >= text.length) return { text: text.slice(offset) };
  if (/[\uD800-\uDBFF]/.test(text[end - 1]!)) end--;
  return { text: text.slice(offset, end), truncated: true, nextOffset: end };
}

/** The result of an action. It has no `nextOffset`, as nothing is submitted twice to read on. */
export function outcomeText(regions: Element[], redactor: Redactor): Excerpt {
  const { nextOffset: _, ...result } = excerpt(regions, redactor);
  return result;
}

/**
 * The text of regions of a response. They visit the page for a moment, so that its style sheets tell what is hidden.
 * `surround` returns a region's copy inside whatever else decides whether it shows.
 */
export function responseText(
  regions: Element[],
  base: string,
  redactor: Redactor,
  surround = (copy: Element, _region: Element): Element => copy,
): Excerpt {
  const stage = regions[0]?.ownerDocument.createElement('div');
  if (!stage) return { text: '' };
  const copies = regions
    .filter((region) => !closest(region, `[hidden],${IGNORED}`))
    .map((region) => {
      const copy = builtIn(region, 'cloneNode').call(region, true) as Element;
      stage.append(surround(copy, region));
      return copy;
    });
  resolveAddresses(stage, base);
  // Nothing may load, run, take the focus or join a form or radio group of the page.
  for (const element of all(stage, '*')) {
    if (matches(element, 'script,style,link,meta,base,iframe,object,embed')) element.remove();
    for (const name of builtIn(element, 'getAttributeNames').call(element)) {
      if (
        /^(on|src|poster|form$|autofocus)/.test(name) ||
        (name === 'name' && matches(element, '[type=radio]'))
      )
        builtIn(element, 'removeAttribute').call(element, name);
    }
  }
  document.body.append(stage);
  try {
    return outcomeText(copies, redactor);
  } finally {
    stage.remove();
  }
}

/** Keeps the relative addresses of a response right on another page. */
export function resolveAddresses(region: Element, base: string): void {
  for (const name of ['href', 'src', 'action', 'formaction']) {
    for (const element of [
      region,
      ...all(region, name === 'action' ? 'form' : `[${name}]:not(script,iframe)`),
    ]) {
      const address =
        builtIn(element, 'getAttribute').call(element, name) ??
        (name === 'action' && element instanceof HTMLFormElement ? '' : '#');
      if (!/^([#/]|[a-z][\w+.-]*:)/i.test(address) && URL.canParse(address, base))
        builtIn(element, 'setAttribute').call(element, name, new URL(address, base).href);
    }
  }
}
