import type { ToolContext } from '../../../runtime/src/types.js';
import type { Source } from '../outcome/html-call.js';

/** The element's `execute` property, which is called. */
export const script: Source = ({ element, input, call }) => {
  const { execute } = element as Element & { execute(input: object, context: ToolContext): unknown };
  return { run: () => execute.call(element, input, call.context) };
};
