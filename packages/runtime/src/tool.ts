import type { Descriptor, Input, JsonSchema, ToolContext, ToolResult } from './types.js';

/**
 * What each source (typed function, element, `register`) hands to the registry.
 * `inputSchema` holds the author's own property names: the runtime makes them safe and maps them back.
 * `annotations.consequentialHint` means "declared consequential", which always asks and is never remembered.
 */
export interface Tool extends Descriptor {
  /** The other origins that may call it. */
  exposedTo?: string[];
  /** Ask before running. Text is the question, with `{field}` placeholders. */
  confirm?: boolean | string;
  /** How this kind of tool asks when nothing else says that it must: a form waits for the person's submit. */
  defaultConsent?: ConsentKind;
  /** Seconds that the handler may take. */
  timeout?: number;
  /** Calls never overlap, even if read-only, because they share page state such as a form. */
  exclusive?: boolean;
  /**
   * What the runtime checks a call against, where that is not `inputSchema`. A form's controls hold its
   * defaults and check their own constraints, and its options can change as it is filled in.
   * A library's schema checks its own rules too, and a union at the root is published as one object.
   */
  checkedSchema?: JsonSchema;
  /** The required fields of a form that only the person can fill in. */
  unfillable?: string[];
  /** The `<webmcp-tool>` or form that declared it. */
  element?: Element;
  /** `file:line:column` of the declaration, on the dev server only. */
  source?: string;
  /** Loads the code for a call, when its turn comes. A rejection answers `unavailable`. */
  load(): Handler | Promise<Handler>;
}

/** The ways in which a person has the last word: they answer a dialog, or submit the form themselves. */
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

export interface Call {
  readonly signal: AbortSignal;
  /** What the site's own function receives. */
  readonly context: ToolContext;
  /** Has the reply say `navigatingTo`, and `pending` if that is given. The caller starts the navigation. */
  leaving(url: string, pending?: string): void;
  /** Adds `sent` to a successful reply. */
  sent?: Record<string, unknown>;
  /** Takes the place of "Nothing ran." in a refusal, once that is no longer quite so. */
  caveat?: string;
  /** Whether these fields read as those that the person last accepted. It is true if nobody was asked. */
  isApproved(fields: () => ShownField[]): boolean;
  /** Asks the person by dialog, for the first time or again. Rejects unless they accept. */
  ask(question: Question): Promise<void>;
}

export interface Question {
  /** What the dialog shows, when that is not simply the input. */
  fields?: ShownField[];
  /** Why the person is asked, whatever the tool says. With `unsaved`, no remembered approval counts. */
  reason?: 'unsaved' | 'changed';
}

export interface Plan extends Question {
  /** Aborts, with a `ToolError` as its reason, when what was prepared no longer holds. Ignored once `run` starts. */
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
  /** The author's own name, which a `{placeholder}` refers to. */
  name: string;
  label?: string;
  value: unknown;
  /** What people know the value by, such as an option's label. Shown beside the value. */
  valueLabel?: string;
  /** The text that this one replaces, so that the dialog can show what changes in a long one. */
  previous?: string;
  /** Fills a `{placeholder}` that names it, and is otherwise left out: a hidden field. */
  placeholderOnly?: boolean;
}
