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
import { type Baseline, type PageEvidence, readPageEvidence, resultDigests } from './evidence.js';
import { judge, type Verdict } from './judge.js';
import { settle } from './settle.js';
import { leadsToSignIn } from './sign-in.js';

/** Timers due later than this after the last request are not waited for. They do things like hiding a message. */
const HORIZON_MS = 3000;
/** How long a POST form gets to send its first request. */
const UNSEEN_START_MS = 1000;
const DIALOG = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
/** How long `aria-busy` is waited for while the page shows no other activity. */
const BUSY_MS = 10_000;

/**
 * Redacts the body of a failed request. Secrets in JSON are found by their keys, so JSON that cannot be parsed is
 * dropped.
 */
function redactErrorBody(body: string, redactor: Redactor): string {
  if (!/^\s*(\{|\[\s*[[{"])/.test(body)) return redactor.text(plainText(body));
  try {
    return JSON.stringify(redactData(JSON.parse(body), redactor, true));
  } catch {
    return '';
  }
}

/** Collects the evidence when a page's own script handles a submit or a click: its requests, and what it then shows. */
export class ScriptedAction {
  readonly causes: Causes;
  readonly requests: Requests;
  readonly changes: PageChanges;
  readonly #near: Element;
  readonly #source: Element;
  readonly #baseline: Baseline;
  readonly #redactor: Redactor;
  readonly #signal: AbortSignal;
  /** The `success-from` matches and the dialogs that were visible before the action. */
  readonly #shownBefore: Set<Element>;
  /**
   * A navigation is expected, or a request that cannot be seen because the page saved `fetch` before it was
   * wrapped.
   */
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
    // A script that builds `FormData` from a POST form is about to send it.
    const onRead = (): unknown => (this.#expectsMore ||= this.#posts);
    builtIn(source, 'addEventListener').call(source, 'formdata', onRead, { signal });
  }

  expectNavigation(): void {
    this.#expectsMore = true;
  }

  /** Waits for the page to finish, and judges it. `heldBack` lists the fields that its own validation rejects. */
  settled(heldBack?: () => Issue[]): Promise<Verdict> {
    const { result, success } = this.#baseline.selectors;
    const hasMoreToDo = (idleSince: number): boolean => {
      const waited = performance.now() - idleSince;
      if (shownRegions(this.#near, success).some((sign) => this.#isNewSign(sign) && sign.textContent.trim()))
        return false;
      if (this.#isMarkedBusy()) return waited < BUSY_MS;
      if (this.#expectsMore && !this.requests.counted.length) return waited < HORIZON_MS;
      // Before it posts, a form may load a script or finish an animation, and neither can be traced to the action.
      if (this.#posts && !this.requests.counted.length && waited < UNSEEN_START_MS) return true;
      return this.causes.hasTimerBy(idleSince + HORIZON_MS);
    };
    return settle(
      {
        // An untraced write may be this form's, so what the page showed before that write is discarded too.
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

  /**
   * Whether a `success-from` match is this action's. One that an earlier call left counts only if it was shown
   * again.
   */
  #isNewSign(sign: Element): boolean {
    return !this.#shownBefore.has(sign) || this.changes.wrote(sign) || this.changes.toggled(sign);
  }

  /**
   * Whether a POST form may not have finished: the page opened a dialog, which may ask "Are you sure?", or it sent
   * a write that could not be traced, and may be showing "Please wait".
   */
  #mayBeUnfinished(): boolean {
    const opened = shownRegions(this.#near, DIALOG).filter((dialog) => !this.#shownBefore.has(dialog));
    return this.#posts && (opened.length > 0 || this.requests.otherWriteAt > 0);
  }

  /** Whether the action changed the page. With `result-from`, only a change to that region counts. */
  #hasChanged({ result, success }: PageEvidence): boolean {
    const before = this.#baseline.result;
    if (!result || !before) return Boolean(result) || this.changes.areVisible;
    const [whole, words] = resultDigests(result.text);
    const isWritten = [...shownRegions(this.#near, this.#baseline.selectors.result), ...success].some(
      (region) => this.changes.wrote(region),
    );
    // If only digits changed, and the action changed nothing visible, the region probably holds a clock.
    return isWritten || words !== before[1] || (whole !== before[0] && this.changes.areVisible);
  }

  #isMarkedBusy(): boolean {
    const boxes = [this.#source, ...shownRegions(this.#near, this.#baseline.selectors.result)];
    return boxes.some((box) => builtIn(box, 'isConnected') && closest(box, '[aria-busy=true]'));
  }
}
