// This is the entry of the chunk that holds the tools of `<webmcp-site>`. The page loads it on their first call.
import type { Handler } from '../../../runtime/src/tool.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { readSiteSettings } from '../markup/site-settings.js';
import { FINISHED } from '../page/waiting.js';
import { type CallObserver, handlerFor } from '../sources/index.js';
import { prepareOpenPage } from './open-page-tool.js';
import { prepareReadPage } from './read-page-tool.js';
import { prepareSearchSite } from './search-site-tool.js';
import type { SiteTool } from './site-call.js';

const TOOLS: Record<string, SiteTool> = {
  read_page: prepareReadPage,
  open_page: prepareOpenPage,
  search_site: prepareSearchSite,
};

export function siteHandler(element: Element, tool: Descriptor, observer: CallObserver): Handler {
  return handlerFor({ element, tool, targets: [], selectors: {} }, observer, async ({ input, call }) => {
    const ended = new AbortController();
    const lifetime = AbortSignal.any([ended.signal, call.signal]);
    const settle = (): void => ended.abort(FINISHED);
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
