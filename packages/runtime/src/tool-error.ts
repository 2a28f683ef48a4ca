import type { ErrorCode, Issue } from './types.js';

export interface ToolErrorOptions extends ErrorOptions {
  /** The error's code. The default is `failed`, and a site may use its own, such as `sold_out`. */
  code?: ErrorCode;
  /** The problems with single fields of the input. */
  issues?: Issue[];
  /** More for the agent to read. It can be anything that JSON can carry. */
  details?: unknown;
}

/**
 * Throw this from a tool to fail with a code, message and details that are meant for the agent. Any other error is
 * logged, and reaches the agent as `failed`, with a warning that the action may have run in part.
 *
 * @example
 * throw new ToolError('That flight is sold out. Pick another.', { code: 'sold_out', details: { alternatives } });
 */
export class ToolError extends Error {
  override readonly name = 'ToolError';
  /** The code in the reply, by which an agent can tell failures apart. */
  readonly code: ErrorCode;
  /** The problems with single fields of the input. */
  readonly issues?: Issue[];
  /** More for the agent to read. It is left out of the reply if JSON cannot carry it. */
  readonly details?: unknown;

  constructor(message: string, options: ToolErrorOptions = {}) {
    super(message, options);
    this.code = options.code ?? 'failed';
    this.issues = options.issues;
    this.details = options.details;
  }
}

/** Tests the name, because `instanceof` would miss errors from a second copy of the package. */
export function isToolError(error: unknown): error is ToolError {
  return error instanceof Error && error.name === 'ToolError' && 'code' in error;
}
