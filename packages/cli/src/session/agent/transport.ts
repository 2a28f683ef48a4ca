import type { Descriptor } from '../../../../runtime/src/types.js';

/**
 * A tool as an agent sees it on a page. `Agent.tools` lists these. All three hints in `annotations` are set,
 * to `false` if the page gave none.
 *
 * @example
 * const tools = await agent.tools();
 * const search = tools.find((tool) => tool.name === 'search_flights');
 * expect(search?.annotations?.readOnlyHint).toBe(true);
 */
export interface PageTool extends Descriptor {
  /** The address of the iframe that registered the tool. It is absent for a tool of the top document. */
  frame?: string;
  /** Present if the browser itself made the tool from a `<form toolname>`. */
  nativeForm?: { autosubmit: boolean };
}

/** How a call ended in the page. */
export type CallEnding =
  | { replied: unknown }
  | { threw: string }
  /**
   * The document went away before the tool answered. If the browser made the tool from a form, the browser
   * answers in its place, and `formReply` holds that answer: the JSON-LD of the next page.
   */
  | { left: true; formReply?: unknown[] };

/** A call that has reached the page. */
export interface Invocation {
  ending: Promise<CallEnding>;
  /** Resolves once the page has seen the cancellation. */
  cancel(): Promise<void>;
}

/** One way to reach a page's tools: through DevTools, or through a script in the page. */
export interface Transport {
  /** Resolves with undefined if the page has no WebMCP. */
  list(): Promise<PageTool[] | undefined>;
  /** Starts a call. Resolves with undefined if the page has no such tool. */
  send(name: string, input: object): Promise<Invocation | undefined>;
  /** Removes the transport's listeners and DevTools sessions from the page. */
  dispose?(): Promise<void>;
}
