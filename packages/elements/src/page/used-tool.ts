import { hub } from '../../../runtime/src/hub.js';
import type { Tool } from '../../../runtime/src/tool.js';
import { attr, collapse } from '../markup/dom.js';

/** The `@conditional` typed tool that an element's `use` names, once the plugin has supplied it. */
export const usedTool = (element: Element): Tool | undefined =>
  hub().conditional.get(collapse(attr(element, 'use')));
