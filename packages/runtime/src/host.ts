// The WebMCP draft moves quickly, so registration touches it only here and in publish.ts.
// Every visitor loads this half.
import type { WebMCP } from 'webmcp-types';

interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  /** Early hosts take no signal. */
  unregisterTool?(name: string): unknown;
}

export function findHost(): Host | undefined {
  // A page that an agent reads off stage offers no tools of its own.
  if (typeof document === 'undefined' || window.name === 'menupan:off-stage') return undefined;
  return document.modelContext ?? (navigator as { modelContext?: Host }).modelContext;
}

/** A loader that is fetching the polyfill keeps its promise under this key of `globalThis`. */
export const POLYFILL_LOADING: unique symbol = /* @__PURE__ */ Symbol.for('menupan.polyfill');

/** The host, once a polyfill that is on its way has arrived. */
export async function whenHost(): Promise<Host | undefined> {
  await (globalThis as { [POLYFILL_LOADING]?: Promise<unknown> })[POLYFILL_LOADING]?.catch(console.error);
  return findHost();
}
