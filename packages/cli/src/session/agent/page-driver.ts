import type { WebMCP } from 'webmcp-types';

export interface Driver {
  list(): Promise<object[]>;
  send(id: string, name: string, json: string): Promise<boolean>;
  outcome(id: string): Promise<object>;
  cancel(id: string): Promise<void>;
}

interface DrivenCall {
  controller: AbortController;
  outcome: Promise<object>;
  settle(outcome: object): void;
}

/** Runs in the page, once for each document. Values cross as JSON text, so that no handle is left behind. */
export function createDriver(host: WebMCP.ModelContext): Driver {
  const calls = new Map<string, DrivenCall>();
  let known: Map<string, WebMCP.Tool> | undefined;
  host.addEventListener?.('toolchange', () => (known = undefined));

  const frameOf = (tool: WebMCP.Tool): string | undefined => {
    const source = tool.source ?? tool.window ?? window;
    if (source === window) return undefined;
    return tool.origin === location.origin ? source.location.href : tool.origin;
  };

  function callOf(id: string): DrivenCall {
    if (!calls.has(id)) {
      let settle!: DrivenCall['settle'];
      const outcome = new Promise<object>((resolve) => (settle = resolve));
      calls.set(id, { controller: new AbortController(), outcome, settle });
    }
    return calls.get(id)!;
  }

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
      const { controller, settle } = callOf(id);
      if (!tool) settle({});
      else {
        host.executeTool(tool, JSON.parse(json), { signal: controller.signal }).then(
          (text) => settle({ text }),
          (error: Error) => settle({ threw: String(error?.message ?? error) }),
        );
      }
      return Boolean(tool);
    },
    outcome: (id) => callOf(id).outcome.finally(() => calls.delete(id)),
    async cancel(id) {
      calls.get(id)?.controller.abort();
      // Hosts pass the abort on in a task of their own, and getTools answers in a later one.
      await host.getTools();
    },
  };
}
