import { builtIn } from '../markup/dom.js';
import { PRESSABLE } from '../markup/targets.js';
import { Causes } from '../watch/causes.js';
import { Requests } from '../watch/requests.js';

/** A captcha or a card check may come between a press of the submit button and the submit. */
const AFTER_SUBMIT_BUTTON_MS = 30_000;

/**
 * Returns a function that says whether a submit that is happening now is the person's own. A script's submit
 * event is trusted too, so that proves nothing: it must come from their real press on this very form.
 */
export function watchPersonsPress(form: HTMLFormElement, signal: AbortSignal): () => boolean {
  const causes = new Causes(window, signal);
  // Following the requests carries the mark of a press past a check that the page makes first.
  new Requests(causes, { values: [] }, signal);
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
    if (isEnterInField || (event.type === 'click' && /submit|image/.test(pressed?.type ?? '')))
      pressedAt = performance.now();
  };
  for (const type of ['click', 'keydown', 'change'])
    addEventListener(type, onInput, { capture: true, signal });
  return () => causes.isInside || performance.now() < pressedAt + AFTER_SUBMIT_BUTTON_MS;
}
