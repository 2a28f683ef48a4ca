import type { Reference, TypedTool } from './contract.js';

/** A quick test of a file's text: only there can a schema be in use that is not exported. */
export const MAY_NAME_A_SCHEMA: RegExp = /\btypeof\s/;

/** The values that a call needs besides the tool's function: its schemas in their order, then its receiver. */
export function referencesOf({ schemas = [], receiver }: TypedTool): Reference[] {
  return [...schemas.map(({ schema }) => schema), ...(receiver ? [receiver] : [])];
}

/** The files that a tool's first call loads. The page has loaded the class of an instance already. */
export function filesOf(tool: TypedTool): string[] {
  return [
    ...new Set([...(tool.ofInstances ? [] : [tool.file]), ...referencesOf(tool).map(({ file }) => file)]),
  ];
}
