import type { ErrorCode, Issue } from './types.js';

export interface ToolErrorOptions extends ErrorOptions {
  /** `failed` by default. */
  code?: ErrorCode;
  issues?: Issue[];
  /** Anything that JSON can carry. */
  details?: unknown;
}

/** A failure that the agent is meant to read: the message reaches it word for word. */
export class ToolError extends Error {
  override readonly name = 'ToolError';
  readonly code: ErrorCode;
  readonly issues?: Issue[];
  readonly details?: unknown;

  constructor(message: string, options: ToolErrorOptions = {}) {
    super(message, options);
    this.code = options.code ?? 'failed';
    this.issues = options.issues;
    this.details = options.details;
  }
}

/** Goes by name, as `instanceof` misses the errors of a second copy of the package. */
export function isToolError(error: unknown): error is ToolError {
  return error instanceof Error && error.name === 'ToolError' && 'code' in error;
}
