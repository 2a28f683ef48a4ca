import type { ToolContext } from '../../../runtime/src/types.js';
import type { Source } from '../outcome/html-call.js';

/** Runs a tool by calling its element's `execute` property. */
export const script: Source = ({ element, input, call }) => {
  const { execute } = element as Element & { execute(input: object, context: ToolContext): unknown };
  return { run: () => execute.call(element, input, call.context) };
};
