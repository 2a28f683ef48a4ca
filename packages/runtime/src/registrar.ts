import type { ToolDefinition, TypedFunction } from './register.js';
import { offer, reportRefusal, withdraw } from './registry.js';
import type { Tool } from './tool.js';
import { offerConditional } from './typed/conditional.js';

/** The work of `register`, kept apart so that only browsers with WebMCP load it. */
export async function registerDefinition(
  definition: ToolDefinition | TypedFunction,
  signal?: AbortSignal,
): Promise<boolean> {
  if (signal?.aborted) return false;
  if (typeof definition === 'function') return offerConditional(definition, signal);

  const { name, title, description, inputSchema, outputSchema, annotations, confirm, timeout } = definition;
  const tool = {
    name,
    title,
    description,
    inputSchema,
    outputSchema,
    annotations,
    confirm: confirm === '' || confirm,
    timeout,
    load: () => (input, call) => ({ run: () => definition.execute(input, call.context) }),
  } as Tool;

  if (typeof definition.execute !== 'function')
    return reportRefusal(tool, 'handler' in definition ? 'handler' : 'execute');
  if (typeof name !== 'string') return reportRefusal(tool);
  if (inputSchema && (typeof inputSchema !== 'object' || (tool.inputSchema?.type ?? 'object') !== 'object')) {
    return reportRefusal(tool, 'schema');
  }
  signal?.addEventListener('abort', () => withdraw(tool), { once: true });
  return offer(tool);
}
