import type { Issue } from '../../../runtime/src/types.js';
import { builtIn, closest, keywordAttr } from '../markup/dom.js';
import { plainText } from '../markup/same-text.js';
import { isBoosted } from '../page/submission.js';
import { redactData, type Redactor } from '../page/redaction.js';
import { outcomeText, PAGE_LENGTH, shownRegions } from '../page/regions.js';
import { Causes } from '../watch/causes.js';
import { PageChanges } from '../watch/page-changes.js';
import type { PageRequest } from '../watch/request-spies.js';
import { isFailure, Requests, type RequestSignature } from '../watch/requests.js';
import { type Baseline, readPageEvidence, resultDigests, type PageEvidence } from './evidence.js';
import { judge, type Verdict } from './judge.js';
import { settle } from './settle.js';
import { leadsToSignIn } from './sign-in.js';

/** Timers that are due later than this after the last answer are housekeeping, such as hiding a message. */
const HORIZON_MS = 3000;
const UNSEEN_START_MS = 1000;
const DIALOG = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
/** How long a page may say that it is busy while it is not seen to do anything. */
const BUSY_MS = 10_000;

/** What a failure's answer says. In JSON, secrets are known by their names, so JSON that is cut short is left out. */
function redactErrorBody(body: string, redactor: Redactor): string {
  if (!/^\s*(\{|\[\s*[[{"])/.test(body)) return redactor.text(plainText(body));
  try {
    return JSON.stringify(redactData(JSON.parse(body), redactor, true));
  } catch {
    return '';
  }
}

/** What a page's own script makes of a submit or a click: its requests, and what it then shows. */
export class ScriptedAction {
  readonly causes: Causes;
  readonly requests: Requests;
  readonly changes: PageChanges;
  readonly #near: Element;
  readonly #source: Element;
  readonly #baseline: Baseline;
  readonly #redactor: Redactor;
  readonly #signal: AbortSignal;
  /** The signs of success, and the dialogs, that were on show before. */
  readonly #shownBefore: Set<Element>;
  /** Something is due that cannot be watched: a navigation, or a request through a `fetch` kept from before. */
  #expectsMore = false;

  constructor(
    near: Element,
    source: Element,
    baseline: Baseline,
    signature: RequestSignature,
    redactor: Redactor,
    signal: AbortSignal,
  ) {
    this.#near = near;
    this.#source = source;
    this.#baseline = baseline;
    this.#redactor = redactor;
    this.#signal = signal;
    const signs = shownRegions(near, baseline.selectors.success).filter(({ textContent }) =>
      textContent.trim(),
    );
    this.#shownBefore = new Set([...signs, ...shownRegions(near, DIALOG)]);
    this.causes = new Causes(window, signal);
    this.requests = new Requests(this.causes, signature, signal);
    this.changes = new PageChanges(this.causes, signal);
    // A script that reads a form which says that it posts is about to send it.
    const onRead = (): unknown => (this.#expectsMore ||= this.#posts);
    builtIn(source, 'addEventListener').call(source, 'formdata', onRead, { signal });
  }

  expectNavigation(): void {
    this.#expectsMore = true;
  }

  /** The verdict once the page has done its work. `heldBack` lists what its own validation objects to. */
  settled(heldBack?: () => Issue[]): Promise<Verdict> {
    const { result, success } = this.#baseline.selectors;
    const hasMoreToDo = (idleSince: number): boolean => {
      const waited = performance.now() - idleSince;
      if (shownRegions(this.#near, success).some((sign) => this.#isNewSign(sign) && sign.textContent.trim()))
        return false;
      if (this.#isMarkedBusy()) return waited < BUSY_MS;
      if (this.#expectsMore && !this.requests.counted.length) return waited < HORIZON_MS;
      // A form that posts may first load a script or finish an animation, which cannot be followed.
      if (this.#posts && !this.requests.counted.length && waited < UNSEEN_START_MS) return true;
      return this.causes.hasTimerBy(idleSince + HORIZON_MS);
    };
    return settle(
      {
        // What the page showed before a write that cannot be followed is no more its answer than before any other.
        endedAt: () =>
          this.#posts && !this.requests.counted.length ? this.requests.otherWriteAt : this.requests.endedAt,
        hasMoreToDo,
        judgeNow: (isLast) => this.judgeNow(isLast, heldBack),
        patienceMs: result || success ? HORIZON_MS : 1000,
      },
      this.#signal,
    );
  }

  judgeNow(isLast = true, heldBack?: () => Issue[]): Verdict {
    const sent = this.requests.decisive();
    const { page, changedPage } = this.#readPage(sent, isLast);
    // A page that clears its form after a success may mark the empty fields.
    if (sent && !isFailure(sent) && this.changes.wasReset && !this.#baseline.selectors.error)
      Object.assign(page, { issues: [], errors: '' });
    if (!sent) {
      const isNew = ({ path }: Issue): boolean => !page.issues.some((issue) => issue.path === path);
      page.issues.push(...(heldBack?.() ?? []).filter(isNew));
    }
    return judge({
      baseline: this.#baseline,
      exchange: sent && { ...sent, expectsSignIn: leadsToSignIn(sent.method, sent.url) },
      page,
      script: {
        changedPage,
        threw: this.changes.threw,
        isBoosted: isBoosted(this.#source),
        errorText: () => this.#errorText(sent),
      },
    });
  }

  /** Reads the page, leaving out what earlier calls put there, and says whether this action changed it. */
  #readPage(sent: PageRequest | undefined, isLast: boolean): { page: PageEvidence; changedPage: boolean } {
    const read = (keepsOldErrors: boolean): PageEvidence =>
      readPageEvidence(this.#near, this.#baseline, this.#redactor, {
        wrote: (element) => this.changes.wrote(element),
        keepsOldErrors,
      });
    const page = read(false);
    const success = page.success.filter((sign) => this.#isNewSign(sign));
    const changedPage = this.#hasChanged({ ...page, success }) && !(!sent && this.#mayBeUnfinished());
    // An error from an earlier attempt still counts if this attempt had no other effect.
    const keepsOldErrors = isLast && !changedPage && !success.length;
    return { page: { ...(keepsOldErrors ? read(true) : page), success }, changedPage };
  }

  #errorText(sent?: PageRequest): string {
    return (
      outcomeText(this.changes.written, this.#redactor).text ||
      redactErrorBody(sent?.errorBody ?? '', this.#redactor)
        .trim()
        .slice(0, PAGE_LENGTH)
    );
  }

  get #posts(): boolean {
    return keywordAttr(this.#source, 'method') === 'post';
  }

  /** A sign that an earlier call left says nothing of this one, unless this one has shown it again. */
  #isNewSign(sign: Element): boolean {
    return !this.#shownBefore.has(sign) || this.changes.wrote(sign) || this.changes.toggled(sign);
  }

  /**
   * Whether a change may only be the start of a form's post: the page has opened a dialog of its own, which may be
   * asking "Are you sure?", or it shows "Please wait" for a request that could not be followed.
   */
  #mayBeUnfinished(): boolean {
    const opened = shownRegions(this.#near, DIALOG).filter((dialog) => !this.#shownBefore.has(dialog));
    return this.#posts && (opened.length > 0 || this.requests.otherWriteAt > 0);
  }

  /** With a result region, only a change to that region shows that the action did its job. */
  #hasChanged({ result, success }: PageEvidence): boolean {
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
