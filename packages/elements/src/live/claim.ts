import { attr } from '../markup/dom.js';
import { CLAIMED_DESCRIPTION } from '../markup/targets.js';

/**
 * Takes a form from a browser that would make its own tool of it. Without a description the browser lets go,
 * and `toolname` stays for the page to change or remove.
 */
export function claim(form: Element): void {
  const description = attr(form, 'tooldescription');
  if (description === null || !('agentInvoked' in SubmitEvent.prototype)) return;
  Element.prototype.setAttribute.call(form, CLAIMED_DESCRIPTION, description);
  Element.prototype.removeAttribute.call(form, 'tooldescription');
}
