// The DevTools protocol's types, taken from Playwright, and the protocol's quirks that several files meet.
import type { CDPSession } from 'playwright-core';
import type { Descriptor } from '../../../../runtime/src/types.js';

// Playwright does not export its `Protocol` namespace, so the types are read from the methods of a session.
declare const devtools: CDPSession;
type PayloadOf<On> = On extends (event: never, listener: (payload: infer Payload) => void) => unknown
  ? Payload
  : never;
type PlaywrightsTool = PayloadOf<typeof devtools.on<'WebMCP.toolsAdded'>>['tools'][number];

export type ToolRespondedEvent = PayloadOf<typeof devtools.on<'WebMCP.toolResponded'>>;
export type FrameTree = Awaited<ReturnType<typeof devtools.send<'Page.getFrameTree'>>>['frameTree'];

/**
 * A tool as DevTools announces it. Playwright's type is corrected in two ways: it has a schema as a map of
 * strings, and it requires `toolId`, which Chromium 156 does not send.
 */
export type ProtocolTool = Omit<PlaywrightsTool, 'toolId' | 'inputSchema' | 'outputSchema'> &
  Partial<Pick<PlaywrightsTool, 'toolId'>> &
  Pick<Descriptor, 'inputSchema' | 'outputSchema'>;

/**
 * Chromium fails to parse JSON whose only non-ASCII letters are Latin-1 (é, ß), because it reads them as
 * UTF-8.
 */
export const LATIN_1: RegExp = /[\x80-\xff]/;

/**
 * Evaluates an expression in the session's top frame. Unlike `page.evaluate`, this grants no user activation.
 */
export async function evaluate<T>(session: CDPSession, expression: string): Promise<T | undefined> {
  const { result } = await session.send('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
  });
  return result.value;
}

/** Resolves once the page has handled every message that was sent to it earlier. */
export const waitForPage = (session: CDPSession): Promise<unknown> => evaluate(session, '0');
