// Shows the person the outcome of a background request.
import type { Incoming } from '../http/send.js';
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
  const last = shown.at(-1);
  placeAfter(last ?? source, ...placed.slice(shown.length));
  shown.forEach((old, index) => builtIn(old, 'replaceWith').apply(old, placed.slice(index, index + 1)));
  return placed;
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

/** Hands the person a file that has arrived already, as asking for it again could repeat the action. */
export function offerDownload({ header, url }: Incoming, file: Blob): { downloaded: string } {
  const disposition = header('content-disposition') ?? '';
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const download =
    (encoded && new URLSearchParams(`name=${encoded.replaceAll('+', '%2B')}`).get('name')) ||
    /filename="?([^";]+)/i.exec(disposition)?.[1] ||
    new URL(url).pathname.split('/').pop()!;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return { downloaded: download };
}
