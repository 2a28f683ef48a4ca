import { openRoots } from '../../composed-tree.js';
import { announceConsentChange, hub } from '../../hub.js';
import type { ConsentRequest } from '../request.js';
import type { Terms } from '../terms.js';
import { format, type Locale, minutesAndSeconds } from '../ui/locale.js';
import { AcceptGuard } from './accept-guard.js';
import { fitToScreen } from './fit-to-screen.js';
import { createFrame, type Frame } from './frame.js';
import { isShown, openIn } from './open-in.js';
import { shieldPage } from './shield.js';
import type { DialogStrings } from './strings.js';

/** `aborted` means that the call was cancelled. `removed` means that the page took the dialog away or navigated. */
export type DialogEnding = 'accepted' | 'remembered' | 'declined' | 'timeout' | 'aborted' | 'removed';

/** A person who has pressed no key for this long has stopped typing. */
const TYPING_PAUSE_MS = 1000;

function isTyping(): boolean {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  // A focused frame counts as typing, as it may hold an editor.
  return Boolean(focused?.matches(':read-write,iframe'));
}

/** Shows one question, and reports how it ended. Each question gets a new instance. */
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
      const ending = new Promise<DialogEnding>((resolve) => (signal.onabort = () => resolve(signal.reason)));
      this.#listen(signal);
      hub().question = { tool: this.#request.tool, dialog: this.#frame.dialog };
      announceConsentChange();
      this.#open(present[0]);
      fitToScreen(this.#frame.dialog, signal);
      this.#frame.markOverflow();
      for (const root of openRoots()) mutations.observe(root, { childList: true, subtree: true });
      resizes.observe(this.#frame.dialog);
      check();
      return await ending;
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
    this.#frame.decline.focus();
    this.#guard.arm();
  }

  /** Ends the question if its dialog was closed, removed or timed out. Otherwise it keeps it visible and updates its clock. */
  #check(): void {
    if (this.#ended.signal.aborted) return;
    const { dialog, timer } = this.#frame;
    const left = Math.ceil((this.#closesAt - performance.now()) / 1000);
    const isGone = [dialog, ...this.#terms.present].some((element) => !element.isConnected);
    if (isGone || location.pathname !== this.#path) return this.#end('removed');
    if (!dialog.open) return this.#end('declined');
    // The clock is read here too, as timers run late in a background tab or after sleep.
    if (left <= 0) return this.#end('timeout');
    // A moved dialog is no longer modal, and a hidden one would block the page unseen.
    if (!dialog.matches(':modal')) return this.#end('removed');
    if (!isShown(dialog)) {
      if (this.#hasMoved) return this.#end('removed');
      this.#hasMoved = true;
      this.#open();
    }
    const text = format(this.#timeLeft, { time: minutesAndSeconds(left) });
    if (timer.textContent !== text) timer.textContent = text;
  }

  /** Closes the dialog. Only the first ending counts, so nothing can turn a refusal into an acceptance. */
  #end(ending: DialogEnding): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort(ending);
    this.#guard.disarm();
    this.#close?.();
    shieldPage(this.#lastPress);
    hub().question = undefined;
    announceConsentChange();
  }
}
