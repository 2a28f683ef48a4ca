// An in-page agent. The polyfill steps in only where the browser has no WebMCP.
import '@w3c/webmcp-polyfill/auto';
import { waitUntil } from '@open-wc/testing';

export const tools = () => document.modelContext.getTools();

export async function whenTool(name) {
  let tool;
  await waitUntil(
    async () => (tool = (await tools()).find((found) => found.name === name)),
    `no tool ${name}`,
    {
      interval: 5,
      timeout: 5000,
    },
  );
  return tool;
}

/** Resolves with the envelope. */
export async function call(name, input = {}, options) {
  return JSON.parse(await document.modelContext.executeTool(await whenTool(name), input, options));
}
