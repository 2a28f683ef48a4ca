import { afterReply } from '../../../runtime/src/call/navigation.js';
import type { ShownField } from '../../../runtime/src/tool.js';
import type { Issue } from '../../../runtime/src/types.js';
import { attr } from '../markup/dom.js';
import { isBoosted, staysInTab, submissionOf } from '../page/submission.js';
import { rootOf } from '../page/live-page.js';
import { redactData, redactError, Redactor } from '../page/redaction.js';
import { hasUnsavedInput } from '../page/unsaved.js';
import { digest } from '../page/digests.js';
import { FINISHED, inUntracedTask, nextTask } from '../page/waiting.js';
import { type Departure, departureOf, holdNavigations, type Submitted } from '../watch/navigations.js';
import { isFailure, type RequestSignature } from '../watch/requests.js';
import { type Baseline, forNextPage, takeBaseline } from './evidence.js';
import type { HtmlCall } from './html-call.js';
import { resultOrThrow, unconfirmed, type Verdict } from './judge.js';
import { PENDING, prepareToLeave } from './leave.js';
import { readOffStage } from './off-stage.js';
import { ScriptedAction } from './scripted-action.js';
import { leadsToSignIn } from './sign-in.js';

export interface ActionOptions {
  /** The form, button or link that is acted on. */
  source: Element;
  /** The form's fields, each with the name that the agent knows it by. */
  fields?: Baseline['fields'];
  signature?: RequestSignature;
  /** The person pressed the button, so the answer must load where they can see it. */
  isPersons?: boolean;
  /** Receives a form's values just before they are sent, and throws to stop them. */
  inspect?(submitted: Submitted): void;
  /** The person has been told already that leaving the page loses what they typed. */
  wasWarned?: boolean;
  /** Returns the rows for the dialog, in case the person must be asked before the page is left. */
  shown?(): ShownField[];
  /** Lists the invalid fields for which the page's own validation seems to have stopped the form. */
  heldBack?(): Issue[];
}

/**
 * Follows one submit or click until its outcome is known. It ends in one of three ways: a listener calls
 * `respondWith`, the browser navigates, or the page's script does the work.
 */
export class Action {
  readonly redactor: Redactor;
  readonly outcome: Promise<unknown>;
  /** The answer is read in a hidden frame, so this page does not navigate. */
  isOffStage = false;
  readonly #call: HtmlCall;
  readonly #options: ActionOptions;
  readonly #baseline: Baseline;
  readonly #script: ScriptedAction;
  readonly #watching = new AbortController();
  readonly #lifetime = new AbortController();
  readonly #ending = Promise.withResolvers<() => Verdict | Promise<Verdict>>();
  #departure?: Departure;
  /** The navigation must not start, because its values were refused or the person has not agreed to leave. */
  #isKeptBack = false;
  /** The browser is about to navigate for a form, so watching must go on until that navigation has been caught. */
  #isSubmitting = false;
  #leave?: () => void;

  /** Starts watching. Create the action just before a press, or in the capturing phase of the person's own press. */
  constructor(call: HtmlCall, options: ActionOptions) {
    const { source, fields = [], signature = { values: [] } } = options;
    const { signal } = this.#watching;
    const { element, selectors } = call;
    this.#call = call;
    this.#options = options;
    this.redactor = new Redactor().learn(document, rootOf(source));
    const wantsJsonLd = element === source && !selectors.result;
    this.#baseline = takeBaseline(element, { selectors, fields, wantsJsonLd }, this.redactor);
    this.#script = new ScriptedAction(element, source, this.#baseline, signature, this.redactor, signal);
    holdNavigations(source, signal, {
      takesOver: (submitted) => this.#takeOver(submitted),
      onSubmitted: (submitted) => this.#onSubmitted(submitted),
      onDeparture: (departure) => this.#onDeparture(departure),
      onDownload: (downloaded) => this.#ending.resolve(() => ({ result: { downloaded } })),
    });
    this.#script.settled(options.heldBack).then(
      (verdict) => this.#ending.resolve(() => verdict),
      (error) => signal.aborted || this.#ending.reject(error),
    );
    this.outcome = this.#ending.promise.then(async (conclude) => resultOrThrow(await conclude()));
    // A call can end without reading `outcome`, which must not cause an unhandled rejection.
    this.outcome.catch(() => {});
  }

  /** Whether a request that may save something has been sent, or is about to be. */
  get hasSent(): boolean {
    return this.#script.requests.hasWritten || Boolean(this.#departure && !this.wasKeptOnPage);
  }

  /** Whether the page's listeners expect a navigation that is not going to happen. */
  get wasKeptOnPage(): boolean {
    return this.isOffStage || this.#isKeptBack;
  }

  /** Ends the action with an error, and blocks the navigation that was about to start. */
  stop(error: unknown): void {
    this.#isKeptBack = true;
    if (this.#script.requests.hasWritten)
      this.#call.call.caveat = 'The page had sent an earlier request, which may have saved something.';
    this.#ending.reject(error);
  }

  /** Runs `press`, and counts everything that the page's listeners then do as part of this action. */
  press(press: () => void, submitter?: HTMLElement): void {
    const { source } = this.#options;
    // Turbo and htmx would replace the person's page, so a read-only call bypasses them and reads off stage.
    if (isBoosted(source) && source instanceof HTMLAnchorElement && this.#readsOffStage(new URL(source.href)))
      return this.#onDeparture({ url: new URL(source.href), method: 'GET', start: () => {} });
    if (isBoosted(source) && source instanceof HTMLFormElement && attr(source, 'action')) {
      const submission = submissionOf(source, submitter);
      const isRead = submission.method === 'GET' && this.#readsOffStage(submission.url);
      const button = submitter?.matches('button,input') ? submitter : undefined;
      if (isRead && this.#takeOver({ ...submission, form: source, data: new FormData(source, button) }))
        return;
    }
    this.#script.causes.enter();
    press();
  }

  /** Notes an effect that leaves no trace on the page, such as a mail program that opens. */
  noteEffect(): void {
    this.#script.changes.noteEffect();
  }

  /**
   * Counts an event's listeners as part of the action, and adds Chromium's `agentInvoked` and `respondWith` to the
   * event.
   */
  adopt(event: Event): void {
    this.#script.causes.adopt(event);
    let isOpen = true;
    // With Chromium's own forms a listener may respond after an `await`, so that is allowed until the next task.
    void nextTask().then(() => (isOpen = false));
    Object.assign(Object.defineProperty(event, 'agentInvoked', { value: true }), {
      respondWith: (value: unknown): void => {
        if (!isOpen)
          throw new DOMException('Call respondWith() while the event is dispatched.', 'InvalidStateError');
        event.preventDefault();
        this.#ending.resolve(() => this.#redact(value));
      },
    });
  }

  /** Stops watching. A navigation that was held back starts once the reply is on its way. */
  end(): void {
    this.#lifetime.abort(FINISHED);
    const isLeaving = this.#departure ? !this.wasKeptOnPage : this.#isSubmitting;
    if (!isLeaving) return this.#watching.abort(FINISHED);
    afterReply(() => {
      this.#watching.abort(FINISHED);
      if (!this.#isKeptBack) (this.#leave ?? this.#departure?.start)?.();
    });
  }

  #passesInspection(submitted: Submitted): boolean {
    try {
      this.#options.inspect?.(submitted);
      return true;
    } catch (refusal) {
      this.stop(refusal);
      return false;
    }
  }

  /**
   * Decides whether to cancel a submit: because its values are refused, it is read off stage, or the person must be
   * asked.
   */
  #takeOver(submitted: Submitted): boolean {
    const { form, method, target, url } = submitted;
    if (!this.#passesInspection(submitted)) return true;
    if (method === 'DIALOG' || !url.protocol.startsWith('http') || !staysInTab(target)) return false;
    const isRead = method === 'GET' && this.#readsOffStage(url);
    // `departureOf` encodes in UTF-8, so for any other encoding the browser has to build the address.
    const isTaken = isRead
      ? /^utf-?8/i.test(attr(form, 'accept-charset') || document.characterSet)
      : this.#wouldLoseInput();
    if (isTaken) this.#onDeparture(departureOf(submitted));
    return isTaken;
  }

  #onSubmitted(submitted: Submitted): void {
    const { method, url, target } = submitted;
    this.#isSubmitting = true;
    if (!this.#passesInspection(submitted) || url.protocol === 'javascript:') return;
    if (method === 'DIALOG' || !url.protocol.startsWith('http')) this.noteEffect();
    else if (staysInTab(target)) this.#script.expectNavigation();
    else
      this.#ending.resolve(() =>
        unconfirmed('The form was sent, and its answer opens in another tab or frame.'),
      );
  }

  #onDeparture(departure: Departure): void {
    // As in the browser, the last navigation of a task is the one that happens.
    this.#departure = departure;
    if (this.#isKeptBack && this.#lifetime.signal.aborted) this.#watching.abort(FINISHED);
    this.#ending.resolve(() => this.#depart());
  }

  #wouldLoseInput(): boolean {
    const { isPersons, wasWarned, source } = this.#options;
    return !isPersons && !wasWarned && hasUnsavedInput(source);
  }

  async #redact(response: unknown): Promise<Verdict> {
    try {
      const result = redactData(await response, this.redactor);
      // A listener may respond and also go to another page.
      if (this.#departure) this.#call.call.leaving(this.#shownAddress());
      return { result };
    } catch (error) {
      throw redactError(error, this.redactor);
    }
  }

  #shownAddress(): string {
    return this.redactor.url(this.#departure!.url, this.redactor.unseen);
  }

  #readsOffStage(url: URL): boolean {
    const { tool, selectors } = this.#call;
    const isRead = tool.annotations?.readOnlyHint && selectors.result;
    return Boolean(isRead) && url.origin === location.origin && !this.#options.isPersons;
  }

  /** Concludes an action that navigates: reads the next page off stage, or prepares to leave for it. */
  async #depart(): Promise<Verdict> {
    const { call, tool, selectors, input } = this.#call;
    const { url, method: ownMethod } = this.#departure!;
    if (ownMethod === 'GET' && this.#readsOffStage(url)) {
      this.isOffStage = true;
      this.#watching.abort(FINISHED);
      const signature = this.#options.signature ?? { values: [] };
      return readOffStage(url, this.#baseline, signature, this.redactor, this.#lifetime.signal);
    }

    // Unrelated requests that are still in progress do not affect whether the page may be left.
    const { requests } = this.#script;
    const sent = requests.decisive(
      requests.counted.filter((one) => one.endedAt || requests.own.includes(one)),
    );
    if (this.#wouldLoseInput()) {
      this.#isKeptBack = true;
      if (requests.hasWritten) call.caveat = 'The request was sent, and may have worked, but the page stays.';
      await inUntracedTask(() => call.ask({ fields: this.#options.shown?.(), reason: 'unsaved' }));
      this.#isKeptBack = false;
    }
    if (sent && isFailure(sent)) return this.#script.judgeNow();
    const method = sent && sent.method !== 'GET' ? sent.method : ownMethod;
    const isJudged = method !== 'GET' || Object.values(selectors).some(Boolean) || this.#baseline.wantsJsonLd;
    call.leaving(this.#shownAddress(), isJudged ? PENDING : undefined);
    if (isJudged) {
      const pending = {
        method,
        expectsSignIn: leadsToSignIn(method, url),
        // When a script sends a write and then navigates, an empty path makes the next page count as a redirect.
        path: digest(method === ownMethod ? url.pathname : ''),
        baseline: forNextPage(this.#baseline),
        secrets: this.redactor.learn(document).digests(),
      };
      this.#leave = prepareToLeave(() => this.#departure!.start(), pending, { name: tool.name, input });
    }
    return { result: undefined };
  }
}
