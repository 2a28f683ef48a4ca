import { builtIn } from '../markup/dom.js';
import { PRESSABLE } from '../markup/targets.js';
import { Causes } from '../watch/causes.js';
import { Requests } from '../watch/requests.js';

/** How long after Enter a submit still counts as the person's, because a captcha or card check may come between. */
const AFTER_ENTER_MS = 30_000;

export interface PressListener {
  /** The button that the call would have pressed. */
  submitter?: HTMLElement;
  onSubmitButton(click: Event, button: HTMLElement): void;
  /** Called when pressing another button of the form sends a request that may save something. */
  onWrite(): void;
}

/**
 * Returns a function that says whether the submit now in progress comes from the person's real press on this form.
 * `isTrusted` cannot tell, because the submit event that a script causes is trusted too.
 */
export function watchPersonsPress(
  form: HTMLFormElement,
  signal: AbortSignal,
  listener: PressListener,
): () => boolean {
  const causes = new Causes(window, signal);
  // A page may make a request before it submits. Following requests ties that later submit to the press.
  new Requests(
    causes,
    { values: [], inspect: ({ method }) => method === 'GET' || listener.onWrite() },
    signal,
  );
  let pressedAt = -Infinity;
  const onInput = (event: Event): void => {
    const path = event.composedPath().filter((node) => node instanceof Element);
    const isInForm = path.some((node) => node === form || (node as HTMLButtonElement).form === form);
    if (!event.isTrusted || !isInForm) return;
    const pressed = path.find((node) => builtIn(node, 'matches').call(node, PRESSABLE)) as
      | HTMLButtonElement
      | undefined;
    const isPress =
      event instanceof KeyboardEvent
        ? event.key === 'Enter'
        : event.type === 'click'
          ? pressed
          : path[0]!.matches('select,[type=checkbox],[type=radio]');
    if (isPress) causes.adopt(event);
    // The browser submits for Enter only after the key's events have ended, so that submit is recognised by its time.
    const isEnterInField = event instanceof KeyboardEvent && isPress && path[0]!.localName === 'input';
    if (isEnterInField) pressedAt = performance.now();
    const submits = pressed && (pressed === listener.submitter || /submit|image/.test(pressed.type));
    if (event.type === 'click' && submits) listener.onSubmitButton(event, pressed);
  };
  for (const type of ['click', 'keydown', 'change'])
    addEventListener(type, onInput, { capture: true, signal });
  return () => causes.isInside || performance.now() < pressedAt + AFTER_ENTER_MS;
}
