import type { WebmcpToolElement } from '../tool-element.js';
import type { Source } from './source.js';

export const prepare: Source = ({ element, input, call }) => {
  const { execute } = element as WebmcpToolElement;
  return { run: () => execute!.call(element, input, call.context) };
};
