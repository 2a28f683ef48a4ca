import { withSafeNames } from './property-names.js';
import type { Tool } from './tool.js';
import type { Descriptor, JsonSchema } from './types.js';

export const TOOL_NAME: RegExp = /^[\w.-]{1,128}$/;

export const NO_INPUT: JsonSchema = { type: 'object', properties: {} };

/** A tool as agents see it, in the browser and in the manifest alike. */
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
