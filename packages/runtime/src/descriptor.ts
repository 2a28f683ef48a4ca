import { withSafeNames } from './property-names.js';
import type { Tool } from './tool.js';
import type { Descriptor, JsonSchema } from './types.js';

export const TOOL_NAME: RegExp = /^[\w.-]{1,128}$/;

export const NO_INPUT: JsonSchema = { type: 'object', properties: {} };

/** Returns the descriptor that agents see. The browser and the manifest both use it. */
export function describe(tool: Descriptor & Pick<Tool, 'confirm'>): Descriptor {
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: withSafeNames(tool.inputSchema ?? NO_INPUT),
    outputSchema: tool.outputSchema,
    annotations: { ...tool.annotations, ...(tool.confirm && { consequentialHint: true }) },
  };
}
