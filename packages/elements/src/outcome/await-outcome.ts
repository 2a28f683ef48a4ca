import { ToolError } from '../../../runtime/src/tool-error.js';
import { all, builtIn, closest } from '../markup/dom.js';
import { pageError } from './page-error.js';
import type { PageWatch } from './page-update.js';
import { type Excerpt, liveRegions } from './regions.js';

const TICK_MS = 50;
/** How long the outcome must stand still, and how long to wait for one while the page shows no work. */
const QUIET_TICKS = 3;
const RESULT_TICKS = 200;
const ERROR_TICKS = 30;
const BUSY = '[aria-busy=true],.htmx-request,.htmx-swapping,.htmx-settling';
/** Empty, or a short "Loading…". */
const UNFINISHED = /^(.{0,60}(…|\.\.\.)|loading)?$/i;

const isBusy = (box: Element): boolean =>
  builtIn(box, 'isConnected') && Boolean(closest(box, BUSY) || all(box, BUSY).length);

/** Whether a region was written to, even if with the same text. */
const rewrote = ({ target, addedNodes }: MutationRecord, region: Element): boolean =>
  region.contains(target) || [...addedNodes].some((added) => added.contains(region));

/** The status of the last request that htmx or Turbo made for the form or button. */
function statusOf({ reports, source }: PageWatch): number {
  const report = reports.findLast(({ target }) => target === source) as CustomEvent | undefined;
  return report?.detail.xhr?.status ?? report?.detail.fetchResponse?.statusCode ?? 0;
}

/** Waits until a page that took over a submit or a click shows its outcome, and reads it. */
export async function awaitOutcome(watch: PageWatch): Promise<Excerpt | undefined> {
  const { element, resultFrom, errorFrom } = watch.request;
  const patience = resultFrom ? RESULT_TICKS : errorFrom ? ERROR_TICKS : 1;
  const wasRewritten = (selector?: string): boolean =>
    liveRegions(element, selector).some((region) =>
      watch.mutations.some((record) => rewrote(record, region)),
    );
  let [seen, quiet, idle] = ['', 0, 0];
  while (!watch.until.aborted) {
    await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    watch.redactor.learn(document);
    const regions = liveRegions(element, resultFrom);
    const [result, error] = [watch.read(resultFrom), watch.read(errorFrom).text];
    const state = JSON.stringify([result.text, error]);
    const isWorking = [watch.source, ...regions].some(isBusy);
    quiet = state === seen && !isWorking ? quiet + 1 : 0;
    seen = state;
    const isOver = !isWorking && ++idle >= patience;
    if (quiet < QUIET_TICKS && !isOver) continue;

    const status = statusOf(watch);
    if (status >= 400) {
      const message = `The server answered ${status}. Check what happened before you repeat the action.`;
      throw new ToolError(message, { code: 'http_error', details: error || undefined });
    }
    // An error that was there before, and that nothing touched, belongs to an earlier attempt.
    if (error && (error !== watch.before.error || wasRewritten(errorFrom))) throw pageError(error);
    const isNew = regions.length && (result.text !== watch.before.result || wasRewritten(resultFrom));
    if (isNew && (isOver || !UNFINISHED.test(result.text))) return result;
    if (!isOver) continue;
    if (error) throw pageError(error);
    if (!resultFrom) break;
    const message =
      'The page took the action but showed no outcome. It may have run: check before you repeat it.';
    throw new ToolError(message, { code: 'timeout', details: result.text || undefined });
  }
  return undefined;
}
