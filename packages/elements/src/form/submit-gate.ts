import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import { rootOf } from '../live/live-page.js';
import { OVER } from '../outcome/activation.js';

type Turn = 'person' | 'agent';

/** How long after a call a page's delayed reaction to the filling, or to its undoing, is still held back. */
const LINGER_MS = 2000;

/** Calls on forms never overlap, so there is one gate at most. */
let gate: AbortController | undefined;
let isLingering = false;
let hasPersonActed = false;

/** What the person or another tool does next may submit the form on purpose. */
function stopLingering(): void {
  if (isLingering) gate!.abort(OVER);
}

function noteInput({ isTrusted }: Event): void {
  hasPersonActed ||= isTrusted;
  if (isTrusted) stopLingering();
}

// These stay, as a pointer listener is slow to add and remove.
for (const type of ['pointerdown', 'click', 'keydown']) addEventListener(type, noteInput, true);
addEventListener('webmcp-call', stopLingering, true);
hub().addEventListener('call', (event) => (event as CustomEvent<CallRecord>).detail.reply || stopLingering());

/** Hears a form's event before the page's own listeners do. */
export function listenTo(
  form: HTMLFormElement,
  type: string,
  signal: AbortSignal,
  listener: (event: Event) => void,
): void {
  const root = rootOf(form);
  const target = root === document ? window : root;
  target.addEventListener(type, (event) => event.target === form && listener(event), {
    capture: true,
    signal,
  });
}

/** Sees every submit of a form during a call, and knows whose turn it is. A page that submits on `change` has none. */
export class SubmitGate {
  /** Whose one submit is let through. */
  turn?: Turn;
  readonly #lifetime = new AbortController();

  /** `onSubmit` gets no event when a script calls `form.submit()`, which then does nothing by itself. */
  constructor(form: HTMLFormElement, onSubmit: (event?: SubmitEvent) => void) {
    const { signal } = this.#lifetime;
    gate?.abort(OVER);
    gate = this.#lifetime;
    isLingering = hasPersonActed = false;
    listenTo(form, 'submit', signal, (event) => onSubmit(event as SubmitEvent));
    if (Object.hasOwn(form, 'submit')) return;
    Object.defineProperty(form, 'submit', { value: () => onSubmit(), configurable: true });
    signal.addEventListener('abort', () => Reflect.deleteProperty(form, 'submit'));
  }

  /** Uses up the turn, if this submit has it. The event of a script's submit is trusted too, so it proves nothing. */
  admit(event?: Event): Turn | undefined {
    const { turn } = this;
    // Automation that stands in for the person has an activation, but sends no input.
    const isPerson = hasPersonActed || (event && navigator.userActivation.isActive);
    if (turn === 'person' && !isPerson) return undefined;
    this.turn = undefined;
    return turn;
  }

  /** Gives the form back: now, or when the person next acts or the page's timers have had their time. */
  leave(atOnce: boolean): void {
    const end = (): void => this.#lifetime.abort(OVER);
    isLingering ||= gate === this.#lifetime;
    if (atOnce) end();
    else setTimeout(end, LINGER_MS);
  }
}
