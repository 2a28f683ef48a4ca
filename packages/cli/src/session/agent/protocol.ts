// The part of the DevTools protocol that the agent uses.
import type { EventEmitter } from 'node:events';
import type { JsonSchema } from '../../../../runtime/src/types.js';

export type DevToolsSession = EventEmitter & { send<T>(method: string, parameters?: object): Promise<T> };

/** Chromium reads JSON with these letters, and no wider ones, as UTF-8, and so fails to parse it. */
export const LATIN_1: RegExp = /[\x80-\xff]/;

export interface ProtocolTool {
  /** Later versions of Chromium call a tool by this, and no longer by name. */
  toolId?: string;
  name: string;
  description: string;
  inputSchema?: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: {
    readOnly?: boolean;
    untrustedContent?: boolean;
    consequential?: boolean;
    autosubmit?: boolean;
  };
  frameId: string;
  /** Only a form has a node. */
  backendNodeId?: number;
}

export interface ProtocolResponse {
  invocationId: string;
  status: 'Completed' | 'Canceled' | 'Error';
  output?: unknown;
  errorText?: string;
  exception?: { description?: string; value?: unknown; objectId?: string };
}

export interface FrameTree {
  frame: { id: string; url: string };
  childFrames?: FrameTree[];
}

/** The value of an expression in the session's top frame. Unlike Playwright's, it grants no user activation. */
export async function evaluate<T>(session: DevToolsSession, expression: string): Promise<T | undefined> {
  const parameters = { expression, awaitPromise: true, returnByValue: true };
  const reply = await session.send<{ result: { value?: T } }>('Runtime.evaluate', parameters);
  return reply.result.value;
}
