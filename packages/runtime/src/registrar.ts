import type { Adapted } from './definition/adapt.js';
import { checkChoices, withChoices } from './definition/choices.js';
import type { RegisterOptions, ToolDefinition } from './register.js';
import { offer, reportRefusal, withdraw } from './registry.js';
import { isStandardSchema } from './standard/standard-schema.js';
import type { Tool } from './tool.js';
import type { JsonSchema } from './types.js';
import { offerConditional, toolNamesOf } from './typed/conditional.js';

let adapter: typeof import('./definition/adapt.js') | undefined;

/** Does the work of `register`. It is in its own file so that only browsers with WebMCP load it. */
export async function registerTarget(target: object, options: RegisterOptions): Promise<boolean> {
  if (options.signal?.aborted) return false;
  const names = toolNamesOf(target);
  if (names.length) return offerConditional(target, names, options);
  if (typeof target === 'function') return reportRefusal({ name: target.name } as Tool, 'function');
  return registerDefinition(target as ToolDefinition, options);
}

async function registerDefinition(definition: ToolDefinition, options: RegisterOptions): Promise<boolean> {
  const { name, title, description, inputSchema, outputSchema, annotations, confirm, timeout } = definition;
  const { signal, choices, exposedTo = definition.exposedTo } = options;
  const tool = {
    name,
    title,
    description,
    annotations,
    confirm: confirm === '' || confirm,
    timeout,
    exposedTo,
  } as Tool;
  if (typeof definition.execute !== 'function')
    return reportRefusal(tool, 'handler' in definition ? 'handler' : 'execute');
  if (typeof name !== 'string') return reportRefusal(tool);
  const isStandard = isStandardSchema(inputSchema);
  if (inputSchema && !isStandard && !isObjectSchema(inputSchema)) return reportRefusal(tool, 'schema');

  const hasParts = ['$ref', 'anyOf', 'oneOf', 'allOf'].some(
    (keyword) => inputSchema && keyword in inputSchema,
  );
  const { parse, ...adapted }: Adapted =
    isStandard || hasParts || outputSchema
      ? (adapter ??= await import('./definition/adapt.js')).adapt(inputSchema, outputSchema)
      : // Model APIs refuse a schema that leaves its type unsaid.
        { inputSchema: inputSchema && { type: 'object', ...inputSchema } };
  checkChoices([adapted], choices);
  const narrowed = withChoices(adapted, choices);
  if (!narrowed || signal?.aborted) return false;

  tool.load = () => async (input, call) => {
    const parsed = parse ? await parse(input) : input;
    return { run: () => definition.execute(parsed, call.context) };
  };
  signal?.addEventListener('abort', () => withdraw(tool), { once: true });
  return offer(Object.assign(tool, adapted, narrowed));
}

/** Whether this is the schema of an object. A bare map of properties is refused, as it would accept any input. */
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
