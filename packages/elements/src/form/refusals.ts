// Why a form was not sent.
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Issue, JsonSchema } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import { isSecret } from '../markup/secrets.js';
import { rootOf } from '../page/live-page.js';
import { type Control, invalidControls, nameOf } from './controls.js';
import { refuseInput } from './refuse-input.js';
import { listenTo } from './submit-gate.js';

/** The browser's reason for refusing a control. It may quote the value, so a secret gets none. */
const issueOf = (control: Control): Issue => ({
  path: nameOf(control),
  message: (!isSecret(control) && control.validationMessage) || 'The page does not take this value.',
});

export function refuseControls(invalid: Control[], schema?: JsonSchema, others: Issue[] = []): ToolError {
  return refuseInput([...others, ...invalid.map(issueOf)], schema);
}

export function refuseDisabled(): ToolError {
  return new ToolError(
    'The page keeps the submit button disabled. Nothing ran. Check the input, or tell the person.',
    { code: 'unavailable' },
  );
}

/**
 * A page's own validation stops a submit just as a listener that sends it does, but leaves fields invalid.
 * Returns a function that lists them. Those that become so only afterwards were cleared by a page that is done.
 */
export function heldBackBy(form: HTMLFormElement, schema?: JsonSchema): () => Issue[] {
  const invalid = invalidControls(form);
  return () =>
    refuseControls(
      invalid.filter((control) => control.matches(':invalid')),
      schema,
    ).issues!;
}

export function refuseChanged(): ToolError {
  return new ToolError('The form changed after the person was asked. Nothing ran. Call again.', {
    code: 'cancelled',
  });
}

/** Calls `refuse` when the form is taken off the page or reset. */
export function watchRemoval(
  form: HTMLFormElement,
  signal: AbortSignal,
  refuse: (error: ToolError) => void,
): void {
  const observer = new MutationObserver(() => {
    if (builtIn(form, 'isConnected')) return;
    refuse(
      new ToolError('The form was removed from the page. Nothing ran. List the tools again.', {
        code: 'unavailable',
      }),
    );
  });
  for (const root of new Set([document, rootOf(form)]))
    observer.observe(root, { subtree: true, childList: true });
  signal.addEventListener('abort', () => observer.disconnect());
  listenTo(form, 'reset', signal, () =>
    refuse(
      new ToolError('The form was reset. Nothing ran. Ask the person what they want.', { code: 'declined' }),
    ),
  );
}
