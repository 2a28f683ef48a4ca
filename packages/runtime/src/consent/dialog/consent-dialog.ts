import { openRoots } from '../../composed-tree.js';
import type { ConsentRequest } from '../request.js';
import type { Terms } from '../terms.js';
import { format, type Locale } from '../ui/locale.js';
import { AcceptGuard } from './accept-guard.js';
import { createFrame, type Frame } from './frame.js';
import { isShown, openIn } from './host.js';
import { shieldPage } from './shield.js';
import type { DialogStrings } from './strings.js';

/** `aborted` is the call's doing; `removed` is the page's, by taking the dialog away or changing its address. */
export type DialogEnding = 'accepted' | 'remembered' | 'declined' | 'timeout' | 'aborted' | 'removed';

/** Longer than the gaps within a sentence. */
const TYPING_PAUSE_MS = 1000;

function isTyping(): boolean {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  // A frame may hold an editor.
  return Boolean(focused?.matches(':read-write,iframe'));
}

/** One question on screen, from opening to its single outcome. */
export class ConsentDialog {
  readonly #request: ConsentRequest;
  readonly #terms: Terms;
  readonly #frame: Frame;
  readonly #guard: AcceptGuard;
  readonly #timeLeft: string;
  readonly #path = location.pathname;
  readonly #ended = new AbortController();
  #close?: () => void;
  #lastPress?: Event;
  #closesAt = 0;
  #remembers = false;
  #hasMoved = false;
  /** The person was in a field when the dialog took the focus, so their next keys may be meant for that. */
  readonly #wasTyping = isTyping();

  constructor(request: ConsentRequest, terms: Terms, locale: Locale<DialogStrings>) {
    this.#request = request;
    this.#terms = terms;
    this.#timeLeft = locale.strings.timeLeft;
    this.#frame = createFrame(request, terms, locale);
    this.#frame.dialog.dir = getComputedStyle(terms.place).direction;
    this.#guard = new AcceptGuard(this.#frame.accept, () => {
      this.#check();
      this.#end(this.#remembers ? 'remembered' : 'accepted');
    });
  }

  async show(): Promise<DialogEnding> {
    const { present, seconds } = this.#terms;
    if (this.#request.signal.aborted) return 'aborted';
    if (present.some((gate) => !gate.isConnected)) return 'removed';
    const { signal } = this.#ended;
    const check = (): void => this.#check();
    const mutations = new MutationObserver(check);
    const resizes = new ResizeObserver(this.#frame.markOverflow);
    this.#closesAt = performance.now() + seconds * 1000;
    const deadline = setTimeout(() => this.#end('timeout'), seconds * 1000);
    const clock = setInterval(check, 250);
    try {
      const outcome = new Promise<DialogEnding>((resolve) => (signal.onabort = () => resolve(signal.reason)));
      this.#listen(signal);
      this.#open(present[0]);
      for (const root of openRoots()) mutations.observe(root, { childList: true, subtree: true });
      resizes.observe(this.#frame.dialog);
      check();
      return await outcome;
    } finally {
      this.#end('removed');
      clearTimeout(deadline);
      clearInterval(clock);
      mutations.disconnect();
      resizes.disconnect();
    }
  }

  #listen(signal: AbortSignal): void {
    const on = (target: EventTarget, type: string, listener: (event: Event) => void): void =>
      target.addEventListener(type, listener, { signal, capture: true });
    const { dialog, decline, checkbox } = this.#frame;
    on(this.#request.signal, 'abort', () => this.#end('aborted'));
    for (const type of ['pointerdown', 'keydown']) on(dialog, type, (event) => (this.#lastPress = event));
    on(decline, 'click', () => this.#end('declined'));
    on(dialog, 'close', () => this.#check());
    on(window, 'keydown', (event) => {
      if (!this.#wasTyping || this.#guard.isArmed) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#guard.arm(TYPING_PAUSE_MS);
    });
    on(window, 'popstate', () => this.#end('removed'));
    on(document, 'visibilitychange', () => this.#guard.arm());
    on(checkbox, 'click', (event) => {
      if (event.isTrusted) this.#remembers = checkbox.checked;
      else event.preventDefault();
    });
    // To a form around the gate, the checkbox would look like a change to one of its own values.
    on(window, 'input', (event) => event.composedPath().includes(dialog) && event.stopPropagation());
  }

  #open(gate?: Element): void {
    this.#close?.();
    this.#close = openIn(gate, this.#frame.dialog);
    this.#frame.markOverflow();
    this.#frame.decline.focus();
    this.#guard.arm();
  }

  /** Ends the question if it no longer stands, and otherwise keeps it in view and its clock right. */
  #check(): void {
    if (this.#ended.signal.aborted) return;
    const { dialog, timer } = this.#frame;
    const left = Math.ceil((this.#closesAt - performance.now()) / 1000);
    const isGone = [dialog, ...this.#terms.present].some((element) => !element.isConnected);
    if (isGone || location.pathname !== this.#path) return this.#end('removed');
    if (!dialog.open) return this.#end('declined');
    // Timers run late in a background tab, or after sleep.
    if (left <= 0) return this.#end('timeout');
    // A moved dialog is no longer modal, and a hidden one would block the page unseen.
    if (!dialog.matches(':modal')) return this.#end('removed');
    if (!isShown(dialog)) {
      if (this.#hasMoved) return this.#end('removed');
      this.#hasMoved = true;
      this.#open();
    }
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
    const text = format(this.#timeLeft, { time });
    if (timer.textContent !== text) timer.textContent = text;
  }

  /** The first outcome is final. */
  #end(outcome: DialogEnding): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort(outcome);
    this.#guard.disarm();
    this.#close?.();
    shieldPage(this.#lastPress);
  }
}
