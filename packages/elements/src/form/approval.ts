import { ToolError } from '../../../runtime/src/tool-error.js';
import { rootOf } from '../live/live-page.js';
import { builtIn } from '../markup/dom.js';
import type { Activation } from '../outcome/activation.js';
import { fingerprint } from './submission.js';
import { listenTo, type SubmitGate } from './submit-gate.js';

/** Aborts `voided` when the filled form changes before its submit. Returns the check, for what sends no event. */
export function watchApproved(
  form: HTMLFormElement,
  submitter: HTMLElement | undefined,
  activation: Activation,
  gate: SubmitGate,
  voided: AbortController,
): () => void {
  const { signal } = activation;
  const approved = fingerprint(form, submitter);
  const refuse = (code: string, cause: string, advice: string): unknown =>
    activation.hasStarted || voided.abort(new ToolError(`${cause} Nothing ran. ${advice}`, { code }));
  const check = (): void => {
    if (!builtIn(form, 'isConnected'))
      refuse('unavailable', 'The form was removed from the page.', 'List the tools again.');
    else if (!gate.turn && !activation.hasStarted && fingerprint(form, submitter) !== approved)
      refuse('cancelled', 'The form changed after it was filled in.', 'Call again.');
  };
  const observer = new MutationObserver(check);
  for (const root of new Set([document, rootOf(form)])) {
    observer.observe(root, { subtree: true, childList: true, attributes: true });
    for (const type of ['input', 'change']) root.addEventListener(type, check, { capture: true, signal });
  }
  signal.addEventListener('abort', () => observer.disconnect());
  listenTo(form, 'reset', signal, () =>
    refuse('declined', 'The form was reset.', 'Ask the person what they want.'),
  );
  if (!builtIn(form, 'isConnected')) check();
  return check;
}
