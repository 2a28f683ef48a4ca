import type { Input, ToolResult } from './types.js';

/**
 * `webmcp-call` is sent after consent, just before the tool runs. `preventDefault()` refuses the call. Like the other
 * two events, it bubbles from the tool's element, or is sent on `document` if the tool has no element.
 *
 * @example
 * document.addEventListener('webmcp-call', (event) => {
 *   if (event.detail.name === 'place_order' && !navigator.onLine) event.preventDefault();
 * });
 */
export type WebmcpCallEvent = CustomEvent<{ name: string; input: Input }>;
/** `webmcp-result` is sent when a call has succeeded. Its `detail` is a copy of the reply, with the tool's name. */
export type WebmcpResultEvent = CustomEvent<{ name: string } & Extract<ToolResult, { ok: true }>>;
/**
 * `webmcp-error` is sent when a call has failed or was refused. Its `detail` is a copy of the reply, with the
 * tool's name.
 */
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
  // If the element was removed during the call, the event goes to the document too. `Reflect.get` is needed because a
  // form's controls can shadow its properties.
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
