import type { WebMCP } from 'webmcp-types';

/** The tool's reply as the host gave it, or the message of the error that the host threw. */
export type DriverEnding = { text: string } | { threw: string };

/** The part of the in-page transport that lives in the page. The caller gives each call an id. */
export interface PageDriver {
  list(): Promise<object[]>;
  /** Starts a call. Resolves with false if there is no such tool. */
  send(id: string, name: string, json: string): Promise<boolean>;
  /** Resolves when the call ends, with null if it found no tool. It may be called before `send`. */
  ending(id: string): Promise<DriverEnding | null>;
  cancel(id: string): Promise<void>;
}

interface DrivenCall {
  controller: AbortController;
  ending: Promise<DriverEnding | null>;
  settle(ending: DriverEnding | null): void;
}

/**
 * Runs in the page, once for each document. It is sent there as text, so it can use nothing from outside
 * itself.
 */
export function createDriver(host: WebMCP.ModelContext): PageDriver {
  const calls = new Map<string, DrivenCall>();
  let cached: Map<string, WebMCP.Tool> | undefined;
  host.addEventListener?.('toolchange', () => (cached = undefined));

  const frameOf = (tool: WebMCP.Tool): string | undefined => {
    const source = tool.source ?? tool.window ?? window;
    if (source === window) return undefined;
    return tool.origin === location.origin ? source.location.href : tool.origin;
  };

  function callOf(id: string): DrivenCall {
    if (!calls.has(id)) {
      let settle!: DrivenCall['settle'];
      const ending = new Promise<DriverEnding | null>((resolve) => (settle = resolve));
      calls.set(id, { controller: new AbortController(), ending, settle });
    }
    return calls.get(id)!;
  }

  async function find(name: string): Promise<WebMCP.Tool | undefined> {
    // The cache is used only if the host sends change events, as nothing else would show that it is stale.
    if ('addEventListener' in host && cached?.has(name)) return cached.get(name);
    const tools = await host.getTools();
    // The document's own tools come last, so they replace an iframe's tools of the same name.
    const ownLast = [...tools.filter(frameOf), ...tools.filter((tool) => !frameOf(tool))];
    return (cached = new Map(ownLast.map((tool) => [tool.name, tool]))).get(name);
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
      if (!tool) settle(null);
      else {
        host.executeTool(tool, JSON.parse(json), { signal: controller.signal }).then(
          (text) => settle({ text }),
          (error: Error) => settle({ threw: String(error?.message ?? error) }),
        );
      }
      return Boolean(tool);
    },
    ending: (id) => callOf(id).ending.finally(() => calls.delete(id)),
    async cancel(id) {
      calls.get(id)?.controller.abort();
      // A host passes the abort to the tool in a later task. `getTools` answers after that task has run.
      await host.getTools();
    },
  };
}
