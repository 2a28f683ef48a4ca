import type { Tool } from './tool.js';
import type { Input, ToolResult } from './types.js';

/** Everything offered under one name. The first offer holds the name; the others wait for it. */
export interface NameSlot {
  offers: Tool[];
  published?: { signature: string; controller: AbortController; accepted: Promise<boolean> };
}

/** The `detail` of the hub's `call` event, sent when a call arrives and again with its `reply`. */
export interface CallRecord {
  tool: Tool;
  reply?: ToolResult;
}

export interface Pipeline {
  callTool(tool: Tool, input: unknown, signal?: AbortSignal): Promise<ToolResult>;
}

/**
 * The page's state, shared by every copy of the package on it.
 * Its events are `change` after each batch of registration changes, `call` when a call arrives or is answered,
 * `log` when the list of recent calls changes, and `consent` (see `announceConsentChange`).
 */
export interface Hub extends EventTarget {
  slots: Map<string, NameSlot>;
  /** The page's `@conditional` typed tools, which `use=` and `register(fn)` draw on. */
  conditional: Map<string, Tool>;
  /** Connected `<webmcp-confirm>` elements, so that those in shadow roots are found too. */
  gates: Set<Element>;
  /** The dialog that is open now, and the tool that it asks about. */
  question?: { tool: Tool; dialog: HTMLDialogElement };
  /** The copy of the package that is called first supplies the pipeline, so all copies share one queue. */
  pipeline?: Promise<Pipeline>;
  /** Set while the server may still be working on a call that left the page. It says which calls must wait. */
  mustWait?: (tool: Tool, input: Input) => boolean;
  /** The visitor has switched the site's tools off. */
  off?: boolean;
}

const KEY: unique symbol = /* @__PURE__ */ Symbol.for('menupan.hub');

export function hub(): Hub {
  return ((globalThis as { [KEY]?: Hub })[KEY] ??= Object.assign(new EventTarget(), {
    slots: new Map(),
    conditional: new Map(),
    gates: new Set<Element>(),
  }));
}

/** The tool that an agent reaches under this name now. */
export function liveTool(name: string): Tool | undefined {
  return hub().off ? undefined : hub().slots.get(name)?.offers[0];
}

/** Tells the panel that a gate, a remembered approval, the pause or the open dialog has changed. */
export function announceConsentChange(): void {
  hub().dispatchEvent(new Event('consent'));
}
