import { ToolError } from '../../../runtime/src/tool-error.js';
import { builtIn } from '../markup/dom.js';
import { rootOf } from '../page/live-page.js';
import { listenTo } from './submit-gate.js';

const refusal = (code: string, cause: string, advice: string): ToolError =>
  new ToolError(`${cause} Nothing ran. ${advice}`, { code });

/**
 * Calls `refuse` when a filled form is removed or reset, or when `hasChanged` says so after a change to the page.
 * Returns the same check, to call before submitting: a script can change a value without an event.
 */
export function watchApproved(
  form: HTMLFormElement,
  signal: AbortSignal,
  hasChanged: () => boolean,
  refuse: (error: ToolError) => void,
): () => void {
  const check = (): void => {
    if (!builtIn(form, 'isConnected'))
      refuse(refusal('unavailable', 'The form was removed from the page.', 'List the tools again.'));
    else if (hasChanged())
      refuse(refusal('cancelled', 'The form changed after it was filled in.', 'Call again.'));
  };
  const observer = new MutationObserver(check);
  for (const root of new Set([document, rootOf(form)])) {
    observer.observe(root, { subtree: true, childList: true, attributes: true });
    for (const type of ['input', 'change']) root.addEventListener(type, check, { capture: true, signal });
  }
  signal.addEventListener('abort', () => observer.disconnect());
  listenTo(form, 'reset', signal, () =>
    refuse(refusal('declined', 'The form was reset.', 'Ask the person what they want.')),
  );
  check();
  return check;
}
