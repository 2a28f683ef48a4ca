import { type Tool as McpTool, ToolSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { JsonSchemaType } from '@modelcontextprotocol/sdk/validation';

/** A tool's `outputSchema`, compiled as an MCP client would compile it. */
export interface OutputContract {
  schema: NonNullable<McpTool['outputSchema']>;
  /** A typed function's schema describes its whole reply. Other sites describe the bare result. */
  describesEnvelope: boolean;
  /** Returns an error message if the value does not match the schema. */
  faultIn(value: unknown): string | undefined;
}

const MAX_CACHED = 500;
const contracts = new Map<string, OutputContract | undefined>();

function compile(given: unknown, json: string): OutputContract | undefined {
  const schema = ToolSchema.shape.outputSchema.safeParse(given).data;
  // The SDK's client reads every schema as draft 7, in which a 2020-12 tuple refuses its own items.
  if (!schema || json.includes('"prefixItems":')) return undefined;
  try {
    const validate = new AjvJsonSchemaValidator().getValidator(schema as JsonSchemaType);
    const describesEnvelope = ['ok', 'error', 'navigatingTo'].every((key) => schema.properties?.[key]);
    return { schema, describesEnvelope, faultIn: (value) => validate(value).errorMessage };
  } catch {
    return undefined;
  }
}

/**
 * Returns undefined for a schema that a client cannot use, because the client would reject the whole list of
 * tools.
 */
export function outputContract(schema: unknown): OutputContract | undefined {
  if (!schema) return undefined;
  const json = JSON.stringify(schema);
  if (contracts.size > MAX_CACHED) contracts.clear();
  if (!contracts.has(json)) contracts.set(json, compile(schema, json));
  return contracts.get(json);
}
