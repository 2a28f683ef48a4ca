import type { Call, Plan } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import type { Binding } from '../live/binding.js';
import type { Declaration } from '../markup/declaration.js';

/** One call, with the tool as it was declared when the call's turn came. */
export interface Request extends Declaration<Element> {
  input: Input;
  call: Call;
  binding: Binding;
  resultFrom?: string;
  errorFrom?: string;
  /** Sends `webmcp-call`, once, and throws if the page refuses. `run` does so for a source that has not. */
  announce(): void;
}

/** Prepares a call. Each kind of source exports one as `prepare`. */
export type Source = (request: Request) => Plan | Promise<Plan>;
