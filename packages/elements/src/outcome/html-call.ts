import type { Call } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import type { Declaration } from '../markup/declaration.js';

/** One call, with its tool as that was declared when the call's turn came. */
export interface HtmlCall extends Declaration<Element> {
  input: Input;
  call: Call;
  /** Sends `webmcp-call`, once, and throws if the page refuses. It is sent before `run` for a source that has not. */
  announce(): void;
  /** Keeps the tool offered until the call ends, even if the page removes its markup. */
  hold(): void;
}
