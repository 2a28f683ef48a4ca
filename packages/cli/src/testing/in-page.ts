import type { Frame, Page } from 'playwright-core';
import type { WebMCP } from 'webmcp-types';
import { parseReply } from './replies.js';
import type { Outcome, PageTool, Transport } from './transport.js';

interface Driver {
  list(): Promise<object[]>;
  send(id: string, name: string, json: string): Promise<boolean>;
  outcome(id: string): Promise<object> | undefined;
  cancel(id: string): Promise<void>;
}

/** Runs in the page, once for each document. Values cross as JSON text, so that no handle is left behind. */
function createDriver(host: WebMCP.ModelContext): Driver {
  const calls = new Map<string, { controller: AbortController; outcome: Promise<object> }>();
  let known: Map<string, WebMCP.Tool> | undefined;
  host.addEventListener?.('toolchange', () => (known = undefined));

  const frameOf = (tool: WebMCP.Tool): string | undefined => {
    const source = tool.source ?? tool.window ?? window;
    if (source === window) return undefined;
    return tool.origin === location.origin ? source.location.href : tool.origin;
  };

  async function find(name: string): Promise<WebMCP.Tool | undefined> {
    // Without change events, nothing says that a known tool still stands.
    if ('addEventListener' in host && known?.has(name)) return known.get(name);
    const tools = await host.getTools();
    const ownLast = [...tools.filter(frameOf), ...tools.filter((tool) => !frameOf(tool))];
    return (known = new Map(ownLast.map((tool) => [tool.name, tool]))).get(name);
  }

  return {
    list: async () =>
      (await host.getTools()).map((tool) => ({
        name: tool.name,
        title: tool.title || undefined,
        description: tool.description,
        inputSchema: tool.inputSchema ?? undefined,
        outputSchema: tool.outputSchema ?? undefined,
        annotations: {
          readOnlyHint: tool.annotations?.readOnlyHint ?? false,
          untrustedContentHint: tool.annotations?.untrustedContentHint ?? false,
          consequentialHint: tool.annotations?.consequentialHint ?? false,
        },
        frame: frameOf(tool),
      })),
    async send(id, name, json) {
      const tool = await find(name);
      if (!tool) return false;
      const controller = new AbortController();
      const outcome = host.executeTool(tool, JSON.parse(json), { signal: controller.signal }).then(
        (text) => ({ text }),
        (error: Error) => ({ threw: String(error?.message ?? error) }),
      );
      calls.set(id, { controller, outcome });
      return true;
    },
    outcome: (id) => calls.get(id)?.outcome.finally(() => calls.delete(id)),
    async cancel(id) {
      calls.get(id)?.controller.abort();
      // Hosts pass the abort on in a task of their own, and getTools answers in a later one.
      await host.getTools();
    },
  };
}

const isNavigation = (error: unknown): boolean =>
  /context was destroyed|navigat|detached/i.test(String(error));

/** Reaches tools as an in-page agent does. `expression` yields the host. */
export function throughPage(page: Page | Frame, expression = 'document.modelContext'): Transport {
  /** Undefined if there is no host, and null if the document went away meanwhile. */
  async function drive<T>(method: keyof Driver, ...values: string[]): Promise<T | null | undefined> {
    const script = `(async (host) => {
      if (!host?.getTools) return;
      const drivers = (globalThis[Symbol.for('menupan.agent')] ??= new WeakMap());
      if (!drivers.has(host)) drivers.set(host, (${createDriver})(host));
      return JSON.stringify(await drivers.get(host).${method}(...${JSON.stringify(values)}));
    })(${expression})`;
    const json = await page.evaluate<string | undefined>(script).catch((error: unknown) => {
      if (!isNavigation(error)) throw error;
      return 'null';
    });
    return json ? (JSON.parse(json) as T) : undefined;
  }

  return {
    async list() {
      for (;;) {
        const tools = await drive<PageTool[]>('list');
        if (tools !== null) return tools;
      }
    },
    async send(name, input) {
      const id = crypto.randomUUID();
      const sent = await drive<boolean>('send', id, name, JSON.stringify(input));
      // A call that a navigation cut short may have run, so it counts as sent.
      if (!sent && sent !== null) return undefined;
      return {
        outcome: drive<{ text: string } | { threw: string }>('outcome', id).then((end): Outcome => {
          if (!end) return { left: true };
          return 'threw' in end ? end : { replied: parseReply(end.text) };
        }),
        cancel: async () => void (await drive('cancel', id)),
      };
    },
  };
}
