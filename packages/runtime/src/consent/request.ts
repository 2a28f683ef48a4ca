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

/** A no, which tells the agent the cause, whether anything ran, and what to do next. */
export function refusal(request: ConsentRequest, code: ErrorCode, cause: string, advice: string): ToolError {
  const outcome =
    request.midCallMessage === undefined
      ? 'Nothing ran.'
      : 'The tool had started, and its steps before the question may have run.';
  return new ToolError(`${cause} ${outcome} ${advice}`, { code });
}

/** Settles as `work` does, unless the request is aborted or `seconds` pass first. */
export function within<T>(
  { signal }: ConsentRequest,
  seconds: number,
  late: () => ToolError,
  work: Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    };
    const fail = (reason: unknown): void => {
      end();
      reject(reason);
    };
    const abort = (): void => fail(signal.reason);
    const timer = setTimeout(() => fail(late()), seconds * 1000);
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    work.then(resolve, fail).finally(end);
  });
}
