import { ToolError } from '../tool-error.js';
import type { Question, Tool } from '../tool.js';
import type { ErrorCode, Input } from '../types.js';

export interface ConsentRequest extends Question {
  tool: Tool;
  input: Input;
  /** The question of `ctx.confirm()`. The tool has started by then. */
  midCallMessage?: string;
  /** The tool's gates when the call arrived. Removing one does not let a waiting call through. */
  gatesOnArrival?: Element[];
  /** Aborting it means no: the dialog closes and the request rejects. */
  signal: AbortSignal;
}

/** Tells the agent why consent was not given, whether anything ran, and what to do next. */
export function refusalText(request: ConsentRequest, cause: string, advice: string): string {
  const whatRan =
    request.midCallMessage === undefined
      ? 'Nothing ran.'
      : 'The tool had started, and its steps before the question may have run.';
  return `${cause} ${whatRan} ${advice}`;
}

export function refusal(request: ConsentRequest, code: ErrorCode, cause: string, advice: string): ToolError {
  return new ToolError(refusalText(request, cause, advice), { code });
}
