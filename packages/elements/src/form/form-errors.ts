// These are the errors that tell an agent why a form was not sent.
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Issue, JsonSchema } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import { isSecret } from '../markup/control-kinds.js';
import { rootOf } from '../page/live-page.js';
import { type Control, controlName, invalidControls } from './controls.js';
import { listenTo } from './submit-gate.js';
import { invalidInput } from '../../../runtime/src/call/input/invalid-input.js';
import { safeNames } from '../../../runtime/src/property-names.js';

/** Passes on the browser's validation message. That may quote the value, so a secret field gets a generic one. */
const issueOf = (control: Control): Issue => ({
  path: controlName(control),
  message: (!isSecret(control) && control.validationMessage) || 'The page rejects this value.',
});

export function invalidControlsError(invalid: Control[], schema?: JsonSchema): ToolError {
  return invalidFieldsError(invalid.map(issueOf), schema);
}

export function disabledButtonError(): ToolError {
  return new ToolError(
    'The page keeps the submit button disabled. Nothing ran. Check the input, or tell the person.',
    { code: 'unavailable' },
  );
}

/**
 * Returns a function that lists the fields that were invalid at the submit and still are. When a page cancels a
 * submit, they show that its own validation stopped it. Fields that become invalid only later do not count, because
 * a page that has sent its form often clears it.
 */
export function watchValidation(form: HTMLFormElement, schema?: JsonSchema): () => Issue[] {
  const invalid = invalidControls(form);
  return () =>
    invalidControlsError(
      invalid.filter((control) => control.matches(':invalid')),
      schema,
    ).issues!;
}

export function formChangedError(): ToolError {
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

/** Makes an `invalid_input` error with the first issue of each field, under the name that agents see. */
export function invalidFieldsError(issues: Issue[], schema: JsonSchema = {}): ToolError {
  const renamed = safeNames(schema);
  const byPath = new Map(
    issues.toReversed().map(({ path, message }) => [renamed.get(path) ?? path, message]),
  );
  return invalidInput([...byPath].map(([path, message]) => ({ path, message })).reverse());
}
