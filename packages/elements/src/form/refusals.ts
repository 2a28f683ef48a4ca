// Why a form was not sent.
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Issue, JsonSchema } from '../../../runtime/src/types.js';
import { isSecret } from '../markup/secrets.js';
import { type Control, invalidControls, nameOf } from './controls.js';
import { refuseInput } from './refuse-input.js';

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
