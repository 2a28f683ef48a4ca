import { hub } from '../../../runtime/src/hub.js';
import { CLAIMED_NAME } from '../markup/declaration.js';
import { attr } from '../markup/dom.js';

/** Whether the browser itself makes tools of `<form toolname>`. */
export const browserHandlesForms = (): boolean =>
  'agentInvoked' in SubmitEvent.prototype && document.modelContext instanceof EventTarget;

export const isGated = (name: string | null): boolean =>
  [...hub().gates].some((gate) => attr(gate, 'tool')?.trim() === name);

/** Takes a form from the browser, which would otherwise replace our tool with its own. */
export function claim(form: Element): void {
  const name = attr(form, 'toolname');
  if (name === null || !browserHandlesForms()) return;
  Element.prototype.setAttribute.call(form, CLAIMED_NAME, name);
  Element.prototype.removeAttribute.call(form, 'toolname');
}
