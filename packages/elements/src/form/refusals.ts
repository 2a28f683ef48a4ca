// Why a form was not sent. Loaded when that first may be so.
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Issue, JsonSchema } from '../../../runtime/src/types.js';
import { isSecret } from '../markup/secrets.js';
import { type Control, controlsIn, nameOf } from './controls.js';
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
 * Those that became so only afterwards were cleared by a page that is done with them.
 */
export function checkHeldBack(form: HTMLFormElement, wereInvalid: Control[], schema?: JsonSchema): void {
  const invalid = controlsIn(form).filter(
    (control) =>
      control.ariaInvalid === 'true' || (wereInvalid.includes(control) && control.matches(':invalid')),
  );
  if (!invalid.length) return;
  throw new ToolError(
    'The page marks these fields as invalid, and seems to have held the form back. It may have run: check, then mend them.',
    { issues: refuseControls(invalid, schema).issues },
  );
}
