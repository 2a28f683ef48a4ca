// Shows the person the outcome of a background request.

import { all, builtIn } from '../markup/dom.js';
import { resolveAddresses } from './regions.js';

const notes = new WeakMap<Element, Element>();
/** Error regions that the page had no place for. */
const addedErrors = new WeakSet<Element>();

const placeAfter = (source: Element, ...nodes: Element[]): void =>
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

/** Shows a response's error messages, and clears those of an earlier attempt. */
export function showErrors(source: Element, shown: Element[], fresh: Element[], base: string): void {
  // A selector such as "form.invalid" matches more than a message, and what the person typed must stay.
  const isMessage = (region: Element): boolean =>
    !region.contains(source) && !all(region, 'input,select,textarea').length;
  const places = shown.filter(isMessage);
  const messages = fresh.filter(isMessage);
  for (const spare of places.splice(messages.length)) {
    if (addedErrors.has(spare)) spare.remove();
    else spare.replaceChildren();
  }
  swapIn(source, places, messages, base).forEach((region, index) => {
    if (!places[index] || addedErrors.has(places[index])) addedErrors.add(region);
  });
}

/** Shows a failure that the page has no region for. With no text, it removes the last one. */
export function showNote(source: Element, text?: string): void {
  notes.get(source)?.remove();
  if (!text) return;
  const note = Object.assign(document.createElement('p'), { role: 'alert', innerText: text.slice(0, 500) });
  notes.set(source, note);
  placeAfter(source, note);
}
