// Adapts the names and schemas of a site's tools, so that MCP clients and their models accept them.
import { createHash } from 'node:crypto';
import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import * as v from 'valibot';
import { safeNames, withSafeNames } from '../../../runtime/src/property-names.js';
import type { Descriptor, JsonSchema } from '../../../runtime/src/types.js';
import { outputContract } from './output-schema.js';

/** The tool names that clients accept. WebMCP is looser: it allows dots, and 128 characters. */
const CLIENT_NAME = /^[\w-]{1,64}$/;

/**
 * Repairs a schema, as a client rejects the whole list unless each root and each property's schema is an
 * object.
 */
const InputSchema = v.fallback(
  v.looseObject({
    type: v.fallback(v.literal('object'), 'object'),
    properties: v.fallback(v.record(v.string(), v.fallback(v.looseObject({}), {})), {}),
    required: v.fallback(v.optional(v.array(v.string())), undefined),
  }),
  { type: 'object', properties: {} },
);

const inputSchemaOf = (tool: Descriptor): JsonSchema => v.parse(InputSchema, tool.inputSchema) as JsonSchema;

/**
 * Maps each of the site's tool names to one that clients accept. A name that would clash or be too long gets
 * a hash.
 */
export function clientNames(names: string[]): Map<string, string> {
  const plainOf = (name: string): string => name.replace(/[^\w-]/g, '_');
  const uses = new Map<string, number>();
  for (const plain of names.map(plainOf)) uses.set(plain, (uses.get(plain) ?? 0) + 1);
  const nameFor = (name: string): string => {
    const plain = plainOf(name);
    if (CLIENT_NAME.test(plain) && (plain === name || uses.get(plain) === 1)) return plain;
    return `${plain.slice(0, 55)}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
  };
  return new Map(names.map((name) => [name, nameFor(name)]));
}

export function describeForClient(name: string, tool: Descriptor): McpTool {
  const { title, description, annotations: hints } = tool;
  const annotations = {
    ...(hints?.readOnlyHint && { readOnlyHint: true }),
    ...(hints?.consequentialHint && { destructiveHint: true }),
    ...(hints?.untrustedContentHint && { openWorldHint: true }),
  };
  return {
    name,
    title,
    description,
    inputSchema: withSafeNames(inputSchemaOf(tool)) as McpTool['inputSchema'],
    outputSchema: outputContract(tool.outputSchema)?.schema,
    annotations: Object.keys(annotations).length ? annotations : undefined,
  };
}

/** The client's arguments, under the names that the page's own schema has. */
export function inputForPage(tool: Descriptor, input: object): object {
  const original = new Map([...safeNames(inputSchemaOf(tool))].map(([name, safe]) => [safe, name]));
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [original.get(key) ?? key, value]));
}
