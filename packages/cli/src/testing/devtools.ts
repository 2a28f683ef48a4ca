import type { EventEmitter } from 'node:events';
import type { Page } from 'playwright-core';
import type { Descriptor, JsonSchema } from '../../../runtime/src/types.js';
import type { Transport } from './transport.js';

interface ProtocolTool {
  name: string;
  description: string;
  inputSchema?: JsonSchema;
  annotations?: { readOnly?: boolean; untrustedContent?: boolean; consequential?: boolean };
  frameId: string;
}

interface Response {
  invocationId: string;
  status: string;
  output?: unknown;
  errorText?: string;
}

type Session = EventEmitter & { send<T>(method: string, parameters?: object): Promise<T> };

/** Reaches native WebMCP as outside agents do, through the DevTools domain. */
export async function throughDevTools(page: Page): Promise<Transport> {
  const session = (await page.context().newCDPSession(page)) as unknown as Session;
  const { frameTree } = await session.send<{ frameTree: { frame: { id: string } } }>('Page.getFrameTree');
  await session.send('WebMCP.enable');

  // A reply can arrive before the id of its invocation does.
  const responses = new Map<string, Response | ((response: Response) => void)>();
  session.on('WebMCP.toolResponded', (response: Response) => {
    const waiting = responses.get(response.invocationId);
    if (typeof waiting === 'function') waiting(response);
    else responses.set(response.invocationId, response);
  });

  return {
    // Enabling the domain announces every tool anew; removals are not announced on navigation.
    async list() {
      const tools = new Map<string, Descriptor>();
      const collect = (event: { tools: ProtocolTool[] }): void => {
        for (const tool of event.tools) tools.set(tool.name, toDescriptor(tool));
      };
      session.on('WebMCP.toolsAdded', collect);
      await session.send('WebMCP.enable').finally(() => session.off('WebMCP.toolsAdded', collect));
      return [...tools.values()];
    },
    async invoke(toolName, input, signal) {
      const { invocationId } = await session.send<{ invocationId: string }>('WebMCP.invokeTool', {
        frameId: frameTree.frame.id,
        toolName,
        input,
      });
      const cancel = (): void =>
        void session.send('WebMCP.cancelInvocation', { invocationId }).catch(() => {});
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      const response = await ((responses.get(invocationId) as Response | undefined) ??
        new Promise<Response>((resolve) => responses.set(invocationId, resolve)));
      responses.delete(invocationId);
      signal?.removeEventListener('abort', cancel);
      if (response.status !== 'Completed') throw new Error(response.errorText || response.status);
      return response.output;
    },
  };
}

function toDescriptor({ name, description, inputSchema, annotations }: ProtocolTool): Descriptor {
  return {
    name,
    description,
    inputSchema,
    annotations: {
      readOnlyHint: annotations?.readOnly ?? false,
      untrustedContentHint: annotations?.untrustedContent ?? false,
      consequentialHint: annotations?.consequential ?? false,
    },
  };
}
