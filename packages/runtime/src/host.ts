// The host is the browser's WebMCP object, `document.modelContext`. Its draft changes quickly, so registration uses it
// only here and in publish.ts. The two are separate because every visitor loads this file.
import type { WebMCP } from 'webmcp-types';

interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  waitForToolsUntil?(ready: Promise<unknown>): void;
  /** Early hosts ignore the abort signal, and need this call instead. */
  unregisterTool?(name: string): unknown;
}

export function findHost(): Host | undefined {
  // A page that is being read in Menupan's hidden frame must not offer tools.
  if (typeof document === 'undefined' || window.name === 'menupan:off-stage') return undefined;
  return document.modelContext ?? (navigator as { modelContext?: Host }).modelContext;
}

/** A loader that is fetching the polyfill keeps its promise under this key of `globalThis`. */
export const POLYFILL_LOADING: unique symbol = /* @__PURE__ */ Symbol.for('menupan.polyfill');

/** Returns the host, after waiting for a polyfill that is still loading. */
export async function whenHost(): Promise<Host | undefined> {
  await (globalThis as { [POLYFILL_LOADING]?: Promise<unknown> })[POLYFILL_LOADING]?.catch(console.error);
  return findHost();
}

/**
 * Resolves when a host appears late, as it does when an extension or an origin-trial token adds it. No event
 * reports that, so this polls for 10 s and checks whenever the tab gains focus. The plugin copies this function's
 * text into its loader, so it must not use anything outside itself.
 */
export function lateHost(find: typeof findHost, signal?: AbortSignal): Promise<Host> {
  return new Promise((resolve) => {
    const look = (): unknown => find() && resolve(find()!);
    setTimeout(clearInterval, 10_500, setInterval(look, 250));
    addEventListener('focus', look, { signal });
  });
}

/** Resolves with the host whenever it appears. In a browser without WebMCP, it never resolves. */
export async function eventualHost(): Promise<Host> {
  return (await whenHost()) ?? lateHost(findHost);
}

/** Tells the host that tools are still loading, so that an agent or a scanner can wait for them. */
export function announceTools(host: Host, ready: Promise<unknown>): void {
  try {
    host.waitForToolsUntil?.(ready);
  } catch {
    // The host throws if the page may not have tools. Registering them reports that error.
  }
}
