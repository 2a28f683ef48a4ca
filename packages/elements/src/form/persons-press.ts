import { builtIn } from '../markup/dom.js';
import { PRESSABLE } from '../markup/targets.js';
import { Causes } from '../watch/causes.js';
import { Requests } from '../watch/requests.js';

/** A captcha or a card check may come between a press of Enter and the submit. */
const AFTER_ENTER_MS = 30_000;

export interface PressListener {
  /** The button that the call would have pressed. */
  submitter?: HTMLElement;
  onSubmitButton(click: Event, button: HTMLElement): void;
  /** A press on any other button of the form has sent a request that may save something. */
  onWrite(): void;
}

/**
 * Returns a function that says whether a submit that is happening now is the person's own. A script's submit
 * event is trusted too, so that proves nothing: it must come from their real press on this very form.
 */
export function watchPersonsPress(
  form: HTMLFormElement,
  signal: AbortSignal,
  listener: PressListener,
): () => boolean {
  const causes = new Causes(window, signal);
  // Following the requests carries the mark of a press past a check that the page makes first.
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
    // Enter in a field submits only after its own events, as the browser's doing.
    const isEnterInField = event instanceof KeyboardEvent && isPress && path[0]!.localName === 'input';
    if (isEnterInField) pressedAt = performance.now();
    const submits = pressed && (pressed === listener.submitter || /submit|image/.test(pressed.type));
    if (event.type === 'click' && submits) listener.onSubmitButton(event, pressed);
  };
  for (const type of ['click', 'keydown', 'change'])
    addEventListener(type, onInput, { capture: true, signal });
  return () => causes.isInside || performance.now() < pressedAt + AFTER_ENTER_MS;
}
