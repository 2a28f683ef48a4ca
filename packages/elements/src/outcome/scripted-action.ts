import type { Issue } from '../../../runtime/src/types.js';
import { builtIn, closest, keyword } from '../markup/dom.js';
import type { Redactor } from '../page/redaction.js';
import { shownRegions } from '../page/regions.js';
import { Causes } from '../watch/causes.js';
import { Changes } from '../watch/changes.js';
import { Requests, type Signature } from '../watch/requests.js';
import { type Baseline, readShowing, resultDigests, type Showing } from './evidence.js';
import { judge, type Verdict } from './judge.js';
import { settle } from './settle.js';
import { leadsToSignIn } from './sign-in.js';

/** Timers that are due later than this after the last answer are housekeeping, such as hiding a message. */
const HORIZON_MS = 3000;
/** How long a page may say that it is busy while it is not seen to do anything. */
const BUSY_MS = 10_000;

/** What a page's own script makes of a submit or a click: its requests, and what it then shows. */
export class ScriptedAction {
  readonly causes: Causes;
  readonly requests: Requests;
  readonly changes: Changes;
  readonly #near: Element;
  readonly #source: Element;
  readonly #baseline: Baseline;
  readonly #redactor: Redactor;
  readonly #signal: AbortSignal;
  /** Something is due that cannot be watched: a navigation, or a request through a `fetch` kept from before. */
  #expectsMore = false;

  constructor(
    near: Element,
    source: Element,
    baseline: Baseline,
    signature: Signature,
    redactor: Redactor,
    signal: AbortSignal,
  ) {
    this.#near = near;
    this.#source = source;
    this.#baseline = baseline;
    this.#redactor = redactor;
    this.#signal = signal;
    this.causes = new Causes(window, signal);
    this.requests = new Requests(this.causes, signature, signal);
    this.changes = new Changes(this.causes, signal);
    // A script that reads a form which says that it posts is about to send it.
    const onRead = (): unknown => (this.#expectsMore ||= keyword(source, 'method') === 'post');
    builtIn(source, 'addEventListener').call(source, 'formdata', onRead, { signal });
  }

  expectNavigation(): void {
    this.#expectsMore = true;
  }

  /** The verdict once the page has done its work. `heldBack` lists what its own validation objects to. */
  settled(heldBack?: () => Issue[]): Promise<Verdict> {
    const { result, success } = this.#baseline.selectors;
    const hadSuccess = shownRegions(this.#near, success).length > 0;
    const hasMoreToDo = (idleSince: number): boolean => {
      const waited = performance.now() - idleSince;
      if (!hadSuccess && shownRegions(this.#near, success).some(({ textContent }) => textContent.trim()))
        return false;
      if (this.#isMarkedBusy()) return waited < BUSY_MS;
      if (this.#expectsMore && !this.requests.counted.length) return waited < HORIZON_MS;
      return this.causes.hasTimerBy(idleSince + HORIZON_MS);
    };
    return settle(
      {
        endedAt: () => this.requests.endedAt,
        hasMoreToDo,
        judgeNow: (isLast) => this.judgeNow(isLast, heldBack),
        patienceMs: result || success ? HORIZON_MS : 1000,
      },
      this.#signal,
    );
  }

  judgeNow(isLast = true, heldBack?: () => Issue[]): Verdict {
    const baseline = this.#baseline;
    const read = (keepsOldErrors: boolean): Showing =>
      readShowing(this.#near, baseline, this.#redactor, {
        wrote: (element) => this.changes.wrote(element),
        keepsOldErrors,
      });
    let page = read(false);
    const changedPage = this.#hasChanged(page);
    // An error from an earlier attempt still stands if nothing else has come of this one.
    if (isLast && !changedPage && !page.success.length) page = read(true);
    const sent = this.requests.decisive();
    if (!sent)
      page.issues.push(
        ...(heldBack?.() ?? []).filter(({ path }) => !page.issues.some((issue) => issue.path === path)),
      );
    const exchange = sent && { ...sent, expectsSignIn: leadsToSignIn(sent.method, sent.url) };
    return judge({ baseline, exchange, page, script: { changedPage, threw: this.changes.threw } });
  }

  /** With a result region, only a change to that region shows that the action did its job. */
  #hasChanged({ result, success }: Showing): boolean {
    const before = this.#baseline.result;
    if (!result || !before) return Boolean(result) || this.changes.areVisible;
    const [whole, words] = resultDigests(result.text);
    const isWritten = [...shownRegions(this.#near, this.#baseline.selectors.result), ...success].some(
      (region) => this.changes.wrote(region),
    );
    // Digits that change by themselves are a clock's.
    return isWritten || words !== before[1] || (whole !== before[0] && this.changes.areVisible);
  }

  #isMarkedBusy(): boolean {
    const boxes = [this.#source, ...shownRegions(this.#near, this.#baseline.selectors.result)];
    return boxes.some((box) => builtIn(box, 'isConnected') && closest(box, '[aria-busy=true]'));
  }
}
