import type { Handler } from '../../../runtime/src/tool.js';
import type { Source } from './source.js';

export function sourceFor(handler: Handler): Source {
  return ({ input, call }) => handler(input, call);
}
