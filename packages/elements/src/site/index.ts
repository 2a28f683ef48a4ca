// All that a call to a tool of `<webmcp-site>` needs beyond other calls, which the page loads on the first.
import type { Handler } from '../../../runtime/src/tool.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { readSiteSettings } from '../markup/site.js';
import { OVER } from '../page/waiting.js';
import { type CallObserver, handlerFor } from '../sources/index.js';
import { openPage } from './open-page.js';
import { readPage } from './read-page.js';
import { searchSite } from './search-site.js';
import type { SiteTool } from './site-call.js';

const TOOLS: Record<string, SiteTool> = { read_page: readPage, open_page: openPage, search_site: searchSite };

export function siteHandler(element: Element, tool: Descriptor, observer: CallObserver): Handler {
  return handlerFor({ element, tool, targets: [], selectors: {} }, observer, async ({ input, call }) => {
    const ended = new AbortController();
    const lifetime = AbortSignal.any([ended.signal, call.signal]);
    const settle = (): void => ended.abort(OVER);
    try {
      return {
        ...(await TOOLS[tool.name]!({ input, call, lifetime, settings: readSiteSettings(element) })),
        settle,
      };
    } catch (error) {
      settle();
      throw error;
    }
  });
}
