import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import { rootOf } from '../page/live-page.js';
import { OVER } from '../page/waiting.js';

/** How long after a call a page's delayed reaction to the filling, or to its undoing, is still held back. */
const LINGER_MS = 2000;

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

/** Calls `listener` on each real press or key stroke of the person's. */
export function onPersonsInput(signal: AbortSignal, listener: () => void): void {
  for (const type of ['pointerdown', 'click', 'keydown'])
    addEventListener(type, (event) => event.isTrusted && listener(), { capture: true, signal });
}

/**
 * Lets a submit of the form through only if `admit` says so, until `signal` aborts.
 * `admit` gets no event when a script calls `form.submit()`.
 */
export function gateSubmits(
  form: HTMLFormElement,
  signal: AbortSignal,
  admit: (event?: SubmitEvent) => boolean,
): void {
  listenTo(form, 'submit', signal, (event) => {
    if (admit(event as SubmitEvent)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  if (Object.hasOwn(form, 'submit')) return;
  const submit = (): unknown => admit() && HTMLFormElement.prototype.submit.call(form);
  Object.defineProperty(form, 'submit', { value: submit, configurable: true });
  signal.addEventListener('abort', () => Reflect.deleteProperty(form, 'submit'));
}

let lingering: AbortController | undefined;

export function stopLingering(): void {
  lingering?.abort(OVER);
}

/** Holds back the page's own submits for a moment. What the person or another tool does next is on purpose. */
export function linger(form: HTMLFormElement): void {
  stopLingering();
  const own = (lingering = new AbortController());
  const { signal } = own;
  gateSubmits(form, signal, () => false);
  onPersonsInput(signal, stopLingering);
  addEventListener('webmcp-call', stopLingering, { capture: true, signal });
  hub().addEventListener(
    'call',
    (event) => (event as CustomEvent<CallRecord>).detail.reply || stopLingering(),
    { signal },
  );
  setTimeout(() => own.abort(OVER), LINGER_MS);
}
