import { rootOf } from '../live/live-page.js';
import type { Request } from '../sources/source.js';
import type { Redactor } from './redaction.js';
import { type Excerpt, liveRegions, outcomeText } from './regions.js';

/** What is known of the page since just before its own listeners ran. */
export interface PageWatch {
  request: Request;
  /** The form or button. */
  source: Element;
  redactor: Redactor;
  until: AbortSignal;
  read(selector?: string): Excerpt;
  before: { result: string; error: string };
  /** The regions that were written to, even if with the same text. */
  rewritten: Set<Element>;
  /** The status of a request that htmx or Turbo made for `source`. */
  status: number;
}

/** Starts watching the regions. The returned function waits for what the page's listeners go on to show. */
export function watchUpdate(
  request: Request,
  source: Element,
  redactor: Redactor,
  until: AbortSignal,
): () => Promise<Excerpt | undefined> {
  const { element, resultFrom, errorFrom } = request;
  const read = (selector?: string): Excerpt => outcomeText(liveRegions(element, selector), redactor);
  const before = { result: read(resultFrom).text, error: read(errorFrom).text };
  const watch: PageWatch = {
    request,
    source,
    redactor,
    until,
    read,
    before,
    rewritten: new Set(),
    status: 0,
  };

  const observer = new MutationObserver((records) => {
    for (const region of [resultFrom, errorFrom].flatMap((selector) => liveRegions(element, selector))) {
      const rewrote = ({ target, addedNodes }: MutationRecord): boolean =>
        region.contains(target) || [...addedNodes].some((added) => added.contains(region));
      if (records.some(rewrote)) watch.rewritten.add(region);
    }
  });
  for (const root of [document, rootOf(element)])
    observer.observe(root, { subtree: true, childList: true, characterData: true });
  until.addEventListener('abort', () => observer.disconnect());

  const noteStatus = ({ target, detail }: CustomEvent): void => {
    if (target === source) watch.status = detail.xhr?.status ?? detail.fetchResponse?.statusCode ?? 0;
  };
  for (const type of ['htmx:responseError', 'turbo:submit-end'])
    addEventListener(type, noteStatus as EventListener, { signal: until });
  return async () => (await import('./await-outcome.js')).awaitOutcome(watch);
}
