import { all } from '../markup/dom.js';
import { isShown } from './page-text.js';
import { placeAfter, swapIn } from './show.js';

const notes = new WeakMap<Element, Element>();
/** Error regions that the page had no place for. */
const addedErrors = new WeakSet<Element>();

/** Shows a response's error messages, and clears those of an earlier attempt. */
export function showErrors(source: Element, shown: Element[], fresh: Element[], base: string): void {
  // A selector such as "form.invalid" matches more than a message, and what the person typed must stay.
  const isMessage = (region: Element): boolean =>
    !region.contains(source) && !all(region, 'input,select,textarea').length;
  const places = shown.filter(isMessage);
  const messages = fresh.filter(isMessage);
  for (const spare of places.splice(messages.length)) {
    if (addedErrors.has(spare)) spare.remove();
    // A hidden one is kept for the page's own validation to show.
    else if (isShown(spare)) spare.replaceChildren();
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
