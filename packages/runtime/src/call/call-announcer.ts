import { emit } from '../events.js';
import { ToolError } from '../tool-error.js';
import type { Input } from '../types.js';

/** Returns a function that sends `webmcp-call` the first time, and throws each time if a listener refused the call. */
export function callAnnouncer(element: Element | undefined, name: string, input: Input): () => void {
  let isAllowed: boolean | undefined;
  return () => {
    isAllowed ??= emit(element, 'webmcp-call', { name, input: structuredClone(input) }, true);
    if (!isAllowed)
      throw new ToolError('The page refused this call. Nothing ran. Tell the person.', { code: 'declined' });
  };
}
