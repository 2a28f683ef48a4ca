import { ToolError } from '../../../runtime/src/tool-error.js';
import { rootOf } from '../live/live-page.js';
import { all, closest } from '../markup/dom.js';
import type { Request } from '../sources/source.js';
import type { Redactor } from './redaction.js';
import { type Excerpt, liveRegions, outcomeText, pageError } from './regions.js';

const TICK_MS = 50;
/** How long the outcome must stand still, and how long to wait for one while the page shows no work. */
const QUIET_TICKS = 3;
const RESULT_TICKS = 200;
const ERROR_TICKS = 30;
const BUSY = '[aria-busy=true],.htmx-request,.htmx-swapping,.htmx-settling';
/** Empty, or a short "Loading…". */
const UNFINISHED = /^(.{0,60}(…|\.\.\.)|loading)?$/i;

/**
 * Starts watching the regions, just before the page's own listeners run.
 * The returned function waits for what they go on to show.
 */
export function watchUpdate(
  request: Request,
  source: Element,
  redactor: Redactor,
  until: AbortSignal,
): () => Promise<Excerpt | undefined> {
  const { element, resultFrom, errorFrom } = request;
  const read = (selector?: string): Excerpt => outcomeText(liveRegions(element, selector), redactor);
  const before = { result: read(resultFrom).text, error: read(errorFrom).text };
  const rewrites = { result: 0, error: 0 };
  const observer = new MutationObserver((records) => {
    for (const [kind, selector] of [
      ['result', resultFrom],
      ['error', errorFrom],
    ] as const) {
      const regions = liveRegions(element, selector);
      const rewrote = ({ target, addedNodes }: MutationRecord): boolean =>
        regions.some(
          (region) => region.contains(target) || [...addedNodes].some((added) => added.contains(region)),
        );
      if (records.some(rewrote)) rewrites[kind]++;
    }
  });
  for (const root of [document, rootOf(element)])
    observer.observe(root, { subtree: true, childList: true, characterData: true });
  until.addEventListener('abort', () => observer.disconnect());

  let status = 0;
  for (const type of ['htmx:responseError', 'turbo:submit-end']) {
    const note = ({ target, detail }: CustomEvent): void => {
      if (target === source || target === (source as HTMLButtonElement).form)
        status = detail.xhr?.status ?? detail.fetchResponse?.statusCode ?? 0;
    };
    addEventListener(type, note as EventListener, { signal: until });
  }

  return async () => {
    let [seen, quiet, idle] = ['', 0, 0];
    while (!until.aborted) {
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
      redactor.learn(document);
      const [result, { text: error }] = [read(resultFrom), read(errorFrom)];
      const state = JSON.stringify([result.text, error]);
      const isBusy = [source, ...liveRegions(element, resultFrom)].some(
        (box) => box.isConnected && (closest(box, BUSY) || all(box, BUSY).length),
      );
      quiet = state === seen && !isBusy ? quiet + 1 : 0;
      seen = state;
      if (!isBusy) idle++;
      const isOver = idle >= (resultFrom ? RESULT_TICKS : errorFrom ? ERROR_TICKS : 1);
      if (quiet < QUIET_TICKS && !isOver) continue;
      if (status >= 400)
        throw new ToolError(
          `The server answered ${status}. Check what happened before you repeat the action.`,
          { code: 'http_error', details: error || undefined },
        );
      // An error that was there before, and that nothing touched, belongs to an earlier attempt.
      if (error && (rewrites.error || error !== before.error)) throw pageError(error);
      const isNew = rewrites.result || result.text !== before.result;
      if (isNew && (isOver || !UNFINISHED.test(result.text)) && liveRegions(element, resultFrom).length)
        return result;
      if (!isOver) continue;
      if (error) throw pageError(error);
      if (!resultFrom) break;
      throw new ToolError(
        'The page took the action but showed no outcome. It may have run: check before you repeat it.',
        { code: 'timeout', details: result.text || undefined },
      );
    }
    return undefined;
  };
}
