import type { ToolDefinition, TypedFunction } from './register.js';
import { offer, reportRefusal, withdraw } from './registry.js';
import type { Tool } from './tool.js';
import type { JsonSchema } from './types.js';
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
    // Model APIs refuse a schema that leaves its type unsaid.
    inputSchema: inputSchema && { type: 'object', ...inputSchema },
    outputSchema,
    annotations,
    confirm: confirm === '' || confirm,
    timeout,
    load: () => (input, call) => ({ run: () => definition.execute(input, call.context) }),
  } as Tool;

  if (typeof definition.execute !== 'function')
    return reportRefusal(tool, 'handler' in definition ? 'handler' : 'execute');
  if (typeof name !== 'string') return reportRefusal(tool);
  if (inputSchema && !isObjectSchema(inputSchema)) return reportRefusal(tool, 'schema');
  signal?.addEventListener('abort', () => withdraw(tool), { once: true });
  return offer(tool);
}

/** A zod object, or a bare map of properties, would pass for a schema that lets everything through. */
function isObjectSchema(schema: object): boolean {
  if (typeof schema !== 'object') return false;
  const { type, properties, $schema } = schema as JsonSchema;
  if (type !== undefined && type !== 'object') return false;
  if (properties || $schema) return true;
  if ('~standard' in schema) return false;
  return (
    type !== undefined ||
    Object.entries(schema).every(([key, value]) => key === 'additionalProperties' || !value?.type)
  );
}
