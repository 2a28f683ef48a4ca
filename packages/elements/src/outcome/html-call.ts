import { consentNow } from '../../../runtime/src/consent/gates.js';
import type { Call, Plan, Question } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import type { Declaration } from '../markup/declaration.js';
import { isBoosted } from '../page/submission.js';
import { hasUnsavedInput } from '../page/unsaved.js';

/** One call, with its tool as that was declared when the call's turn came. */
export interface HtmlCall extends Declaration<Element> {
  input: Input;
  call: Call;
  /** Sends `webmcp-call`, once, and throws if the page refuses. It is sent before `run` for a source that has not. */
  announce(): void;
  /** Keeps the tool offered until the call ends, even if the page removes its markup. */
  hold(): void;
}

/**
 * Whether a dialog that is due anyway should warn that leaving the page loses the person's other input.
 * Without one, the person is asked only once it is certain that the page would be left, unless a library is to replace it.
 */
export function unsavedInputWarning(
  { tool, element, selectors }: HtmlCall,
  source: Element,
): Question['reason'] {
  const isRead = tool.annotations?.readOnlyHint && selectors.result;
  return !isRead &&
    (consentNow({ ...tool, element }) === 'dialog' || isBoosted(source)) &&
    hasUnsavedInput(source)
    ? 'unsaved'
    : undefined;
}

/** Prepares a call. Each kind of source has one, in a file of its own. */
export type Source = (call: HtmlCall) => Plan | Promise<Plan>;
