import type { Descriptor } from '../../../../runtime/src/types.js';

/** A tool as an agent sees it on a page. */
export interface PageTool extends Descriptor {
  /** The address of the iframe that registered it. */
  frame?: string;
  /** Set when the browser itself made the tool from a `<form toolname>`. */
  nativeForm?: { autosubmit: boolean };
}

/** How a call ended. */
export type CallEnding =
  | { replied: unknown }
  | { threw: string }
  /** The document went away first. A browser's own form then answers with the next page's JSON-LD. */
  | { left: true; formReply?: unknown[] };

/** A call that has reached the page. */
export interface Invocation {
  outcome: Promise<CallEnding>;
  /** Resolves once the page has seen the cancellation. */
  cancel(): Promise<void>;
}

/** One way to reach a page's tools. */
export interface Transport {
  /** Undefined if the page has no WebMCP. */
  list(): Promise<PageTool[] | undefined>;
  /** Undefined if the page has no such tool. */
  send(name: string, input: unknown): Promise<Invocation | undefined>;
  /** Lets go of whatever it holds of the page. */
  dispose?(): Promise<void>;
}
