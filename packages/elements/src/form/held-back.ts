import { ToolError } from '../../../runtime/src/tool-error.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import { type Control, controlsIn, issueOf } from './controls.js';
import { refuseInput } from './refuse-input.js';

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
    { issues: refuseInput(invalid.map(issueOf), schema).issues },
  );
}
