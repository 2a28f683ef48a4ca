import type { Input, ToolResult } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';

/** Sent after consent, just before the tool runs. `preventDefault()` refuses the call. */
export type WebmcpCallEvent = CustomEvent<{ name: string; input: Input }>;
export type WebmcpResultEvent = CustomEvent<{ name: string } & Extract<ToolResult, { ok: true }>>;
export type WebmcpErrorEvent = CustomEvent<{ name: string } & Extract<ToolResult, { ok: false }>>;

declare global {
  interface GlobalEventHandlersEventMap {
    'webmcp-call': WebmcpCallEvent;
    'webmcp-result': WebmcpResultEvent;
    'webmcp-error': WebmcpErrorEvent;
  }
}

/** Returns false if a listener cancelled the event. */
export function emit(element: Element, type: string, detail: object, cancelable = false): boolean {
  // A call outlives its element, and the page's listeners must still hear of it.
  const targets: EventTarget[] = builtIn(element, 'isConnected') ? [element] : [element, document];
  return targets.every((target) =>
    target.dispatchEvent(new CustomEvent(type, { detail, cancelable, bubbles: true, composed: true })),
  );
}

export function emitReply(element: Element, name: string, reply: ToolResult): void {
  emit(element, reply.ok ? 'webmcp-result' : 'webmcp-error', { name, ...reply });
}
