import type { ImportableValue, TypedTool } from './contract.js';

/** A type names a schema with `typeof`, so a file without that word needs no schema exported from it. */
export const MAY_NAME_A_SCHEMA: RegExp = /\btypeof\s/;

/**
 * Lists the values that a call needs besides the tool's function: its schemas in order, and then its
 * receiver.
 */
export function valuesNeededBy({ schemas = [], receiver }: TypedTool): ImportableValue[] {
  return [...schemas.map(({ schema }) => schema), ...(receiver ? [receiver] : [])];
}

/**
 * Lists the files that a tool's first call loads. The class of a registered instance is already on the page.
 */
export function filesLoadedBy(tool: TypedTool): string[] {
  return [
    ...new Set([...(tool.ofInstances ? [] : [tool.file]), ...valuesNeededBy(tool).map(({ file }) => file)]),
  ];
}
