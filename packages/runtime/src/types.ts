export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A call's arguments, by property name. */
export type Input = Record<string, unknown>;

/** The keywords of JSON Schema 2020-12 that Menupan reads itself. Any other goes to the validator. */
export interface JsonSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  format?: string;
  properties?: Record<string, JsonSchema>;
  patternProperties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  items?: JsonSchema;
  prefixItems?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  [keyword: string]: unknown;
}

export interface ToolAnnotations {
  readOnlyHint?: boolean;
  untrustedContentHint?: boolean;
  consequentialHint?: boolean;
}

/** A tool as an agent sees it. */
export interface Descriptor {
  name: string;
  title?: string;
  description: string;
  inputSchema?: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: ToolAnnotations;
}

/**
 * The context of one call. It is the second argument of `execute`, and a typed function can take it as its last.
 *
 * @example
 * async function execute({ id }: { id: string }, context: ToolContext) {
 *   const response = await fetch(`/flights/${encodeURIComponent(id)}/price`, { signal: context.signal });
 *   await context.confirm(`Book for ${await response.text()}?`);
 *   context.navigate('/checkout');
 * }
 */
export interface ToolContext {
  /** Aborts when the agent cancels, the deadline passes or the page is left. */
  readonly signal: AbortSignal;
  /** Asks the person a question during the call, and rejects unless they accept. The deadline is paused meanwhile. */
  confirm(message: string): Promise<void>;
  /** Goes to `url` once the agent has a successful reply. It throws for a `javascript:` or `data:` address. */
  navigate(url: string | URL): void;
}

/** One problem with a call's input. `path` is dotted, such as `lines.0.qty`. */
export interface Issue {
  path: string;
  message: string;
}

/** The codes that Menupan itself answers with. A site may add its own. */
export type ErrorCode =
  | 'invalid_input'
  | 'declined'
  | 'timeout'
  | 'needs_person'
  | 'cancelled'
  | 'consent_unavailable'
  | 'unavailable'
  | 'busy'
  | 'too_large'
  | 'http_error'
  | 'unconfirmed'
  | 'failed'
  | (string & {});

/**
 * The reply to a call. Calls never reject, so check `ok` to tell a result from an error.
 *
 * @example
 * const summary = (reply: ToolResult<number>) => (reply.ok ? `${reply.result} items` : reply.error.message);
 */
export type ToolResult<T = unknown> =
  | {
      ok: true;
      /** The value that the tool returned, if it returned one. */
      result?: T;
      /** The address that the page goes to after this reply. */
      navigatingTo?: string;
      /** Set when the outcome is not known yet. It tells the agent to call `read_outcome` on the next page. */
      pending?: string;
      /** The values that a form sent reformatted, or that an earlier call had left in it, by field name. */
      sent?: Record<string, unknown>;
    }
  | { ok: false; error: { code: ErrorCode; message: string; issues?: Issue[]; details?: unknown } };
