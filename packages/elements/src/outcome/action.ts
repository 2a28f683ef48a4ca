import { afterReply } from '../../../runtime/src/call/navigation.js';
import type { Issue } from '../../../runtime/src/types.js';
import { rootOf } from '../page/live-page.js';
import { redactData, redactError, Redactor } from '../page/redaction.js';
import { staysInTab } from '../page/submission.js';
import { digest } from '../page/traces.js';
import { nextTask, OVER } from '../page/waiting.js';
import { type Departure, holdNavigations, type Submitted } from '../watch/navigations.js';
import { isFailure, type Signature } from '../watch/requests.js';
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
  signature?: Signature;
  /** The person pressed the button, so they must see the answer. */
  isPersons?: boolean;
  /** Told when the browser has taken a form's values, in time to hide them from the reply's address. */
  onSubmitted?(submitted: Submitted): void;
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
      readsOffStage: (url) => this.#readsOffStage(url),
      onSubmitted: (submitted) => this.#onSubmitted(submitted),
      onDeparture: (departure) => {
        // As in the browser, the last navigation of a task is the one that happens.
        this.#departure = departure;
        this.#ending.resolve(() => this.#depart());
      },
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

  /** Presses a button. What its listeners go on to do counts as this action's. */
  press(press: () => void): void {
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
    this.#lifetime.abort(OVER);
    if (!this.#departure || this.isOffStage) return this.#watching.abort(OVER);
    afterReply(() => {
      this.#watching.abort(OVER);
      (this.#leave ?? this.#departure!.start)();
    });
  }

  #onSubmitted(submitted: Submitted): void {
    const { method, url, target } = submitted;
    this.#options.onSubmitted?.(submitted);
    if (method === 'DIALOG' || !url.protocol.startsWith('http'))
      return url.protocol === 'javascript:' ? undefined : this.noteEffect();
    if (staysInTab(target)) this.#script.expectNavigation();
    else
      this.#ending.resolve(() =>
        unconfirmed('The form was sent, and its answer opens in another tab or frame.'),
      );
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

  #depart(): Verdict | Promise<Verdict> {
    const { call, tool, selectors, input } = this.#call;
    const { url, method: ownMethod } = this.#departure!;
    if (ownMethod === 'GET' && this.#readsOffStage(url)) {
      this.isOffStage = true;
      this.#watching.abort(OVER);
      const signature = this.#options.signature ?? { values: [] };
      return readOffStage(url, this.#baseline, signature, this.redactor, this.#lifetime.signal);
    }

    // A request that the page did not wait for, and that is not the form's, has no bearing on the navigation.
    const { requests } = this.#script;
    const sent = requests.decisive(
      requests.counted.filter((one) => one.endedAt || requests.own.includes(one)),
    );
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
        secrets: this.redactor.learn(document).traces(),
      };
      this.#leave = prepareToLeave(() => this.#departure!.start(), pending, { name: tool.name, input });
    }
    return { result: undefined };
  }
}
