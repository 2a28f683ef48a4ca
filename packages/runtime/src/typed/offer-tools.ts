import { hub } from '../hub.js';
import { offer, refreshRegistry, withdraw } from '../registry.js';
import type { Handler, Tool } from '../tool.js';

/** A typed tool as the plugin writes it into a page: plain JSON. */
export type GeneratedTool = Omit<Tool, 'load'> & { conditional?: boolean };

/** The names already offered. A page may run both its injected loader and `virtual:webmcp`. */
const known = new Set<string>();

/**
 * Registers a page's typed tools, and keeps the `@conditional` ones until the page asks for them.
 * Aborting `signal` takes them all away.
 */
export function offerTools(
  tools: GeneratedTool[],
  loadHandlers: () => Promise<{ default(tool: Tool): Promise<Handler> }>,
  signal?: AbortSignal,
): Promise<unknown> {
  const offers = tools.map((data) => {
    if (known.has(data.name) || signal?.aborted) return undefined;
    known.add(data.name);
    let handler: Handler | undefined;
    const load = async (): Promise<Handler> => (handler = await (await loadHandlers()).default(tool));
    const tool: Tool = { ...data, load: () => handler ?? load() };
    signal?.addEventListener('abort', () => {
      known.delete(tool.name);
      hub().conditional.delete(tool.name);
      withdraw(tool);
      void refreshRegistry();
    });
    return data.conditional ? hub().conditional.set(tool.name, tool) : offer(tool);
  });
  return Promise.all([...offers, refreshRegistry()]);
}
