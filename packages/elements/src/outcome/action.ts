import { afterReply } from '../../../runtime/src/call/navigation.js';
import type { ShownField } from '../../../runtime/src/tool.js';
import type { Issue } from '../../../runtime/src/types.js';
import { attr } from '../markup/dom.js';
import { isBoosted, staysInTab, submissionOf } from '../page/submission.js';
import { rootOf } from '../page/live-page.js';
import { redactData, redactError, Redactor } from '../page/redaction.js';
import { hasUnsavedInput } from '../page/unsaved.js';
import { digest } from '../page/digests.js';
import { inUntracedTask, nextTask, FINISHED } from '../page/waiting.js';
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
  /** The person pressed the button, so they must see the answer. */
  isPersons?: boolean;
  /** Told of a form's values at the last moment before they go. It throws to keep them back. */
  inspect?(submitted: Submitted): void;
  /** The person has been told already that leaving the page loses what they typed. */
  wasWarned?: boolean;
  /** What a dialog shows, if one has to ask before the page is left. */
  shown?(): ShownField[];
  /** The faults for which the page's own validation seems to have held the form back. */
  heldBack?(): Issue[];
}

/**
 * One submit or click, from the page's own listeners to its outcome. It ends in one of three ways: a listener
 * responds, the browser navigates, or the page's script does the work.
 */
export class Action {
  readonly redactor: Redactor;
  readonly outcome: Promise<unknown>;
  /** The answer was read off stage, so the page is to stay as it was. */
  isOffStage = false;
  readonly #call: HtmlCall;
  readonly #options: ActionOptions;
  readonly #baseline: Baseline;
  readonly #script: ScriptedAction;
  readonly #watching = new AbortController();
  readonly #lifetime = new AbortController();
  readonly #ending = Promise.withResolvers<() => Verdict | Promise<Verdict>>();
  #departure?: Departure;
  /** The browser has taken values that must not go, or the person has not let the page be left. */
  #isKeptBack = false;
  /** The browser is about to navigate for a form, and must be watched until it has tried. */
  #isSubmitting = false;
  #leave?: () => void;

  /** Starts watching. Create it just before the press, or in the capturing phase of the person's own. */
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
    // The call may end without asking for the outcome.
    this.outcome.catch(() => {});
  }

  /** Whether anything has gone, or is about to go, to a server that may keep it. */
  get hasSent(): boolean {
    return this.#script.requests.hasWritten || Boolean(this.#departure && !this.wasKeptOnPage);
  }

  /** Whether the page's listeners expect a navigation that is not going to happen. */
  get wasKeptOnPage(): boolean {
    return this.isOffStage || this.#isKeptBack;
  }

  /** Ends the action with an error, before what the error is about has been sent. */
  stop(error: unknown): void {
    this.#isKeptBack = true;
    if (this.#script.requests.hasWritten)
      this.#call.call.caveat = 'The page had sent an earlier request, which may have saved something.';
    this.#ending.reject(error);
  }

  /** Presses a button. What its listeners go on to do counts as this action's. */
  press(press: () => void, submitter?: HTMLElement): void {
    const { source } = this.#options;
    // A read must leave the person's page as it is, so it does not go through a library that would replace it.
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

  /** Follows an event from its capturing phase, and gives it the members of Chromium's own agent events. */
  adopt(event: Event): void {
    this.#script.causes.adopt(event);
    let isOpen = true;
    // Natively, a listener's promises run while the event is dispatched, so it may respond from one of them.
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

  /** Takes a submit from the browser if it must not go, is to be read off stage, or has to wait for an answer. */
  #takeOver(submitted: Submitted): boolean {
    const { form, method, target, url } = submitted;
    if (!this.#passesInspection(submitted)) return true;
    if (method === 'DIALOG' || !url.protocol.startsWith('http') || !staysInTab(target)) return false;
    const isRead = method === 'GET' && this.#readsOffStage(url);
    // Only the browser can write an address in a legacy encoding.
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

  async #depart(): Promise<Verdict> {
    const { call, tool, selectors, input } = this.#call;
    const { url, method: ownMethod } = this.#departure!;
    if (ownMethod === 'GET' && this.#readsOffStage(url)) {
      this.isOffStage = true;
      this.#watching.abort(FINISHED);
      const signature = this.#options.signature ?? { values: [] };
      return readOffStage(url, this.#baseline, signature, this.redactor, this.#lifetime.signal);
    }

    // A request that the page did not wait for, and that is not the form's, has no bearing on the navigation.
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
        // A script that sends a request and then moves on does by hand what a redirect does.
        path: digest(method === ownMethod ? url.pathname : ''),
        baseline: forNextPage(this.#baseline),
        secrets: this.redactor.learn(document).digests(),
      };
      this.#leave = prepareToLeave(() => this.#departure!.start(), pending, { name: tool.name, input });
    }
    return { result: undefined };
  }
}
