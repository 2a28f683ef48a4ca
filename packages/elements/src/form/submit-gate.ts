import { rootOf } from '../page/live-page.js';
import { wrapMethod } from '../watch/wrap.js';

/** Listens for a form's event in the capturing phase, ahead of the page's own listeners. */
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
  wrapMethod(HTMLFormElement.prototype, 'submit', signal, (submit, _, self) =>
    self !== form || admit() ? submit() : undefined,
  );
}
