import { consentNow } from '../../../runtime/src/consent/gates.js';
import type { Call, Plan, Question } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import type { Declaration } from '../markup/declaration.js';
import { isBoosted } from '../page/submission.js';
import { hasUnsavedInput } from '../page/unsaved.js';

/** One call to an HTML tool, with the tool's declaration as it was when the call's turn came. */
export interface HtmlCall extends Declaration<Element> {
  input: Input;
  call: Call;
  /**
   * Sends `webmcp-call` once, and throws if a listener cancels it. A source may call this early, or leave it to
   * `run`.
   */
  announce(): void;
  /** Keeps the tool offered until the call ends, even if the page removes its markup. */
  hold(): void;
}

/**
 * Returns `unsaved` if the first dialog should warn that leaving the page loses the person's other input. A tool
 * without a dialog asks later, when it is about to leave. With Turbo or htmx that would be too late, so it asks
 * now.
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

/** Prepares a call. Each file in `sources/` exports one such function. */
export type Source = (call: HtmlCall) => Plan | Promise<Plan>;
