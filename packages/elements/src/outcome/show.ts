// Shows the person the outcome of a background request.

import { all, builtIn } from '../markup/dom.js';
import { resolveAddresses } from './regions.js';

export const placeAfter = (source: Element, ...nodes: Element[]): void =>
  builtIn(source, 'after').apply(source, nodes);

/** Puts a response's regions in place of the page's, or after `source` if the page has none. */
export function swapIn(source: Element, shown: Element[], fresh: Element[], base: string): Element[] {
  const placed = fresh.map((region) => {
    // The response was parsed with scripting off, which makes elements of what <noscript> holds.
    for (const inert of all(region, 'noscript')) inert.remove();
    resolveAddresses(region, base);
    return document.importNode(region, true);
  });
  placeAfter(shown.at(-1) ?? source, ...placed.slice(shown.length));
  for (const spare of shown.slice(placed.length)) builtIn(spare, 'remove').call(spare);
  return placed.map((region, index) => (shown[index] ? refill(shown[index], region) : region));
}

/** Keeps the old element where it can, as scripts hold on to it and a live region speaks only if it stays. */
function refill(old: Element, region: Element): Element {
  if (old.tagName !== region.tagName || old instanceof HTMLFormElement) {
    builtIn(old, 'replaceWith').call(old, region);
    return region;
  }
  for (const name of new Set([old, region].flatMap((element) => element.getAttributeNames()))) {
    const value = region.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name) && !name.startsWith('on')) old.setAttribute(name, value);
  }
  old.replaceChildren(...region.childNodes);
  return old;
}
