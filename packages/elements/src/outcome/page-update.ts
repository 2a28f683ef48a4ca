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
  mutations: MutationRecord[];
  /** What htmx and Turbo have said about their requests. */
  reports: Event[];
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
    mutations: [],
    reports: [],
  };

  const observer = new MutationObserver((records) => (watch.mutations = watch.mutations.concat(records)));
  for (const root of [document, rootOf(element)])
    observer.observe(root, { subtree: true, childList: true, characterData: true });
  until.addEventListener('abort', () => observer.disconnect());

  for (const type of ['htmx:responseError', 'turbo:submit-end'])
    addEventListener(type, (event) => watch.reports.push(event), { signal: until });
  return async () => (await import('./await-outcome.js')).awaitOutcome(watch);
}
