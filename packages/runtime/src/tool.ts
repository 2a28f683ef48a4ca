import type { Descriptor, Input, JsonSchema, ToolContext, ToolResult } from './types.js';

/**
 * What each source (typed function, element, `register`) hands to the registry.
 * `inputSchema` holds the author's own property names: the runtime makes them safe and maps them back.
 * `annotations.consequentialHint` means "declared consequential", which always asks and is never remembered.
 */
export interface Tool extends Descriptor {
  /** The other origins that may call the tool. */
  exposedTo?: string[];
  /** Asks the person before each call. A string is the question, and may have `{field}` placeholders. */
  confirm?: boolean | string;
  /** How the tool gets consent when no dialog is demanded. A form, for example, waits for the person's submit. */
  defaultConsent?: ConsentKind;
  /** Seconds that the handler may take. */
  timeout?: number;
  /** Calls never overlap, even if read-only, because they share page state such as a form. */
  exclusive?: boolean;
  /**
   * The schema that the runtime checks calls against, if that is not `inputSchema`. It is looser for a form or a
   * library's schema, which check their own constraints, and stricter for a union that is published as one object.
   */
  checkedSchema?: JsonSchema;
  /** The required fields of a form that only the person can fill in. */
  unfillable?: string[];
  /** The `<webmcp-tool>` or form that declared the tool. */
  element?: Element;
  /** `file:line:column` of the declaration, on the dev server only. */
  source?: string;
  /** Loads the code for a call when its turn comes. If this rejects, the reply is `unavailable`. */
  load(): Handler | Promise<Handler>;
}

/** The two ways in which a person consents: by accepting a dialog, or by submitting the form themselves. */
export type ConsentKind = 'dialog' | 'submit';

/**
 * Decides whether and how a tool asks, for the browser, the build and the checks alike.
 * `isGated` says that a `<webmcp-confirm>` elsewhere on the page names the tool.
 */
export function consentFor(
  tool: Pick<Tool, 'confirm' | 'annotations' | 'defaultConsent'>,
  isGated: boolean,
): ConsentKind | undefined {
  return isGated || tool.confirm || tool.annotations?.consequentialHint ? 'dialog' : tool.defaultConsent;
}

/** Prepares one call with valid input. Nothing that needs consent may happen before the plan's `run`. */
export type Handler = (input: Input, call: Call) => Plan | Promise<Plan>;

/** What a handler can read and change about the call in progress. */
export interface Call {
  readonly signal: AbortSignal;
  /** The context that the site's own function receives. */
  readonly context: ToolContext;
  /** Adds `navigatingTo` to the reply, and `pending` if it is given. The caller must start the navigation. */
  leaving(url: string, pending?: string): void;
  /** The `sent` field of a successful reply. */
  sent?: Record<string, unknown>;
  /** Replaces "Nothing ran." in an error message, once the page may have saved something. */
  caveat?: string;
  /** Whether these fields match what the person last accepted. It is true if nobody was asked. */
  isApproved(fields: () => ShownField[]): boolean;
  /** Asks the person by dialog, for the first time or again. Rejects unless they accept. */
  ask(question: Question): Promise<void>;
}

export interface Question {
  /** What the dialog shows, when that is not simply the input. */
  fields?: ShownField[];
  /** A reason to ask even if the tool does not demand it. With `unsaved`, remembered approvals do not count. */
  reason?: 'unsaved' | 'changed';
}

/** The steps of one prepared call. The pipeline runs `fill`, `person` and `run` in that order, and then `settle`. */
export interface Plan extends Question {
  /**
   * Aborts with a `ToolError` if the plan becomes invalid, as when its form is removed. It is ignored once `run`
   * starts.
   */
  voided?: AbortSignal;
  /** Puts the values in place, after any dialog and before the person's own submit. */
  fill?(): Promise<void>;
  /**
   * Resolves when the person has submitted by themselves. It is awaited when the tool's consent is
   * `submit`, or when `personOnly` lists a field. Its signal aborts with `needs_person` at the deadline.
   */
  person?(signal: AbortSignal): Promise<void>;
  /** The fields that turned out to need the person, such as a required password. It is read after `fill`. */
  personOnly?: string[];
  run(): unknown;
  /** Called once, just before the reply. `ran` says whether `run` was started. */
  settle?(reply: ToolResult, ran: boolean): void;
}

/** One argument as the dialog shows it. */
export interface ShownField {
  /** The author's name for the field, which a `{placeholder}` refers to. */
  name: string;
  label?: string;
  value: unknown;
  /** A readable name for the value, such as an option's label. The dialog shows it beside the value. */
  valueLabel?: string;
  /** The text that this one replaces, so that the dialog can show what changes in a long one. */
  previous?: string;
  /** The value is shown only where a `{placeholder}` names it. Hidden fields have this flag. */
  placeholderOnly?: boolean;
}
