import { hub } from '../hub.js';
import { isToolError, ToolError } from '../tool-error.js';
import type { ShownField, Tool } from '../tool.js';
import type { Input } from '../types.js';

export interface ConsentRequest {
  tool: Tool;
  input: Input;
  /** What to show, when that is not simply the input. */
  fields?: ShownField[];
  /** The question of `ctx.confirm()`. The tool has started by then. */
  midCallMessage?: string;
  /** Aborting it means no: the dialog closes and the request rejects. */
  signal: AbortSignal;
}

/** The `<webmcp-confirm>` that gates this tool. It reads the DOM, so it holds before the elements are defined. */
export function findGate(tool: Tool): Element | undefined {
  return (
    tool.element?.querySelector('webmcp-confirm:not([tool])') ??
    [...document.querySelectorAll('webmcp-confirm[tool]'), ...hub().gates].find(
      (gate) => gate.getAttribute('tool') === tool.name,
    )
  );
}

export function mustAsk(tool: Tool): boolean {
  return Boolean(tool.confirm || tool.annotations?.consequentialHint || findGate(tool));
}

/** Resolves only if the person agrees to this very request. */
export async function obtainConsent(request: ConsentRequest): Promise<void> {
  try {
    const { ask } = await import('./ask.js');
    await ask(request, findGate(request.tool));
  } catch (error) {
    if (isToolError(error)) throw error;
    throw new ToolError('The page could not ask the person. Nothing ran. Try again.', {
      code: 'consent_unavailable',
    });
  }
}
