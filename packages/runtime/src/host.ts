// All contact with the WebMCP draft, which moves quickly.
import type { WebMCP } from 'webmcp-types';
import type { Descriptor, ToolResult } from './types.js';

interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  /** Early hosts take no signal. */
  unregisterTool?(name: string): unknown;
}

export function findHost(): Host | undefined {
  if (typeof document === 'undefined') return undefined;
  return document.modelContext ?? (navigator as { modelContext?: Host }).modelContext;
}

/** A loader that is fetching the polyfill keeps its promise under this key of `globalThis`. */
export const POLYFILL_LOADING: unique symbol = /* @__PURE__ */ Symbol.for('menupan.polyfill');

/** The host, once a polyfill that is on its way has arrived. */
export async function whenHost(): Promise<Host | undefined> {
  await (globalThis as { [POLYFILL_LOADING]?: Promise<unknown> })[POLYFILL_LOADING]?.catch(console.error);
  return findHost();
}

/** Registers a tool until `signal` aborts. Rejects if the host refuses it, whether the host throws or rejects. */
export async function publish(
  descriptor: Descriptor,
  execute: (input: unknown, signal?: AbortSignal) => Promise<ToolResult>,
  signal: AbortSignal,
): Promise<void> {
  const host = findHost();
  const registration = host?.registerTool(
    { ...descriptor, execute: (input, options) => execute(input, options?.signal) },
    { signal },
  );
  if (host?.unregisterTool) signal.onabort = () => host.unregisterTool?.(descriptor.name);
  await registration;
}
