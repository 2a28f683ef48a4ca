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

/** Supplied to a tool's function on each call. */
export interface ToolContext {
  /** Aborts when the agent cancels, the deadline passes or the page is left. */
  readonly signal: AbortSignal;
  /** Asks the person in mid-call. Rejects unless they accept. */
  confirm(message: string): Promise<void>;
  /** Leaves the page once the agent has its reply. */
  navigate(url: string | URL): void;
}

/** One fault in a call's input. `path` is dotted, such as `lines.0.qty`. */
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

/** What every call resolves with. */
export type ToolResult<T = unknown> =
  | {
      ok: true;
      result?: T;
      navigatingTo?: string;
      /** Set when the outcome is not known yet. It tells the agent to call `read_outcome` on the next page. */
      pending?: string;
      /** By field, each value that a form sent reformatted, or that an earlier call had left in it. */
      sent?: Record<string, unknown>;
    }
  | { ok: false; error: { code: ErrorCode; message: string; issues?: Issue[]; details?: unknown } };
