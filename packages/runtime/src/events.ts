import type { Input, ToolResult } from './types.js';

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

/** Sends an event on a tool's element, or on the document if it has none. Returns false if a listener cancelled it. */
export function emit(
  element: Element | undefined,
  type: string,
  detail: object,
  cancelable = false,
): boolean {
  // A call outlives its element, and the page's listeners must still hear of it. A form's controls can shadow
  // its properties.
  const isConnected = element && Reflect.get(Node.prototype, 'isConnected', element);
  return [element, !isConnected && document].every(
    (target) =>
      !target ||
      target.dispatchEvent(new CustomEvent(type, { detail, cancelable, bubbles: true, composed: true })),
  );
}

export function emitReply(element: Element | undefined, name: string, reply: ToolResult): void {
  emit(element, reply.ok ? 'webmcp-result' : 'webmcp-error', { name, ...reply });
}
