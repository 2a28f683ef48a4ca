// The WebMCP draft moves quickly, so registration touches it only here and in publish.ts.
// Every visitor loads this half.
import type { WebMCP } from 'webmcp-types';

interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  waitForToolsUntil?(ready: Promise<unknown>): void;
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

/**
 * Resolves when a host appears, as one does from an extension or a token that a script adds. No event tells of that,
 * so it looks for 10 s, and whenever the tab gains focus. The plugin copies this function's text into its loader.
 */
export function lateHost(find: typeof findHost, signal?: AbortSignal): Promise<Host> {
  return new Promise((resolve) => {
    const look = (): unknown => find() && resolve(find()!);
    setTimeout(clearInterval, 10_500, setInterval(look, 250));
    addEventListener('focus', look, { signal });
  });
}

/** The host, whenever it comes. In a browser without WebMCP, that is never. */
export async function eventualHost(): Promise<Host> {
  return (await whenHost()) ?? lateHost(findHost);
}

/** Tells a host that can wait, such as for a scanner, that the page's tools are on their way. */
export function announceTools(host: Host, ready: Promise<unknown>): void {
  try {
    host.waitForToolsUntil?.(ready);
  } catch {
    // It throws where the page may have no tools, which registering them reports.
  }
}
