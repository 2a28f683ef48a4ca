import { ToolError } from '../../../runtime/src/tool-error.js';
import { usedTool } from '../page/live-page.js';
import type { Source } from '../outcome/html-call.js';

/** Runs a tool by loading and calling the typed function that its `use` names. */
export const typed: Source = async ({ element, input, call, tool }) => {
  const handler = await Promise.resolve(usedTool(element)!.load()).catch((error: unknown) => {
    console.error(`Menupan: tool "${tool.name}" did not load:`, error);
    throw new ToolError('The tool did not load. Nothing ran. Try again.', { code: 'unavailable' });
  });
  return handler(input, call);
};
