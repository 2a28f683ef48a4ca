import { rootOf } from '../live/live-page.js';
import type { Request } from '../sources/source.js';
import { Redactor } from './redaction.js';

/** Reading the page and sending in the background, which only some tools need. */
export type Readers = typeof import('./readers.js');

/** What the browser would do about a submit or a click. */
export interface DefaultAction {
  /** Where it would take this page, as an agent may see the address. */
  url?: string;
  /** Does the same in the background and reads the outcome, if that is possible. */
  send?(): Promise<unknown>;
}

/** A reason to abort with. The default one captures a stack, which is slow. */
export const OVER = 'over';

/** Loaded when a listener first answers with `respondWith()`. */
let redaction: typeof import('./redact-data.js') | undefined;

/** One submit or click, from the page's own listeners to its outcome. */
export class Activation {
  readonly redactor: Redactor = new Redactor();
  /** The page's listeners took over, so what happens next is their doing. */
  isWithPage = false;
  hasStarted = false;
  /** The page's listeners are running. */
  isDispatching = false;
  /** Asked when the page took over and gave no result. Throws if the page shows that it refused. */
  checkSilence?: () => Promise<void>;
  readonly #request: Request;
  readonly #readers?: Readers;
  readonly #lifetime = new AbortController();
  readonly #outcome = Promise.withResolvers<unknown>();
  #update?: () => Promise<unknown>;
  #isWatching = false;
  #isSending = false;
  #hasLeft = false;
  #finish?: () => void;

  constructor(request: Request, readers?: Readers) {
    this.#request = request;
    this.#readers = readers;
    // The call may end without asking for the outcome.
    this.outcome.catch(() => {});
  }

  /** Aborts when the call is over. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get outcome(): Promise<unknown> {
    return this.#outcome.promise;
  }

  /** Presses a button, which should lead to `follow`. If it does not, a listener of the button has taken over. */
  press(action: () => void, source: Element): Promise<unknown> {
    this.#watch(source);
    action();
    if (this.hasStarted) this.#finish!();
    else this.#leaveToPage(() => !this.hasStarted);
    return this.outcome;
  }

  /** Follows an event from its capturing phase. `defaultAction` is asked only if no listener takes over. */
  follow(event: Event, source: Element, defaultAction: () => DefaultAction): void {
    const { resolve, reject } = this.#outcome;
    const dispatch = new AbortController();
    let response: Promise<unknown> | undefined;
    this.hasStarted = this.isDispatching = true;
    this.isWithPage = false;
    this.#watch(source);
    Object.assign(Object.defineProperty(event, 'agentInvoked', { value: true }), {
      respondWith(value: unknown): void {
        if (dispatch.signal.aborted)
          throw new DOMException('Call respondWith() while the event is dispatched.', 'InvalidStateError');
        event.preventDefault();
        response = Promise.resolve(value);
      },
    });

    const finish = (this.#finish = (): void => {
      if (dispatch.signal.aborted) return;
      dispatch.abort(OVER);
      this.isDispatching = false;
      const { url, send }: DefaultAction = event.defaultPrevented || this.#hasLeft ? {} : defaultAction();
      if (response) {
        this.isWithPage = true;
        this.#redact(response).then(resolve, reject);
      } else if (send && event.eventPhase) {
        event.preventDefault();
        this.#isSending = true;
        send().then(resolve, reject);
      } else if (url) this.leave(url);
      else this.#leaveToPage();
    });
    // Added now, these run after the page's own, wherever the event stops.
    const path = event.composedPath();
    for (const target of path) {
      const isLast = (heard: Event): boolean =>
        heard === event && (event.cancelBubble || target === path.at(-1));
      target.addEventListener(event.type, (heard) => isLast(heard) && finish(), { signal: dispatch.signal });
    }
    setTimeout(finish);
  }

  end(): void {
    this.#lifetime.abort(OVER);
  }

  async #redact(response: Promise<unknown>): Promise<unknown> {
    const [answer] = await Promise.allSettled([response]);
    redaction ??= await import('./redact-data.js');
    if (answer.status === 'rejected') throw redaction.redactError(answer.reason, this.redactor);
    return redaction.redactData(answer.value, this.redactor);
  }

  #watch(source: Element): void {
    if (this.#isWatching) return;
    this.#isWatching = true;
    const { redactor, signal } = this;
    redactor.learn(document, rootOf(source));
    this.#update = this.#readers?.watchUpdate(this.#request, source, redactor, signal);
    // A listener that navigates would otherwise cost the agent its reply.
    window.navigation?.addEventListener(
      'navigate',
      ({ destination, userInitiated, downloadRequest }) => {
        if (!destination.sameDocument && !userInitiated && downloadRequest === null && !this.#isSending)
          this.leave(destination.url);
      },
      { signal },
    );
  }

  /** The browser has taken over, and takes this page to `url`, if there is one. */
  leave(url?: string): void {
    this.#hasLeft = true;
    if (url) this.#request.call.leaving(this.redactor.url(url, this.redactor.unseen));
    this.#outcome.resolve(undefined);
  }

  #leaveToPage(stillHolds = (): boolean => true): void {
    const { resolve, reject } = this.#outcome;
    this.isWithPage = true;
    const update = this.#update?.() ?? new Promise((done) => setTimeout(done));
    update
      .then((value) => value ?? this.checkSilence?.())
      .then(
        (value) => stillHolds() && resolve(value),
        (error) => stillHolds() && reject(error),
      );
  }
}

let loadedReaders: Readers | undefined;

/** Loads what the tool's selectors need, before anything is filled in or sent. */
export async function loadReaders({ resultFrom, errorFrom }: Request): Promise<Readers | undefined> {
  // These libraries tell when their request is done, and whether it failed.
  return resultFrom || errorFrom || 'htmx' in window || 'Turbo' in window
    ? (loadedReaders ??= await import('./readers.js'))
    : undefined;
}
