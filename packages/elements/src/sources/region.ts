import { ToolError } from '../../../runtime/src/tool-error.js';
import { siteError } from '../outcome/judge.js';
import { rootOf } from '../page/live-page.js';
import { Redactor } from '../page/redaction.js';
import { excerpt, shownRegions } from '../page/regions.js';
import type { Source } from '../outcome/html-call.js';

/** Runs a tool by reading the region that its `result-from` selects. */
export const region: Source = ({ element, input, selectors }) => ({
  async run() {
    const { find, offset } = input as { find?: string; offset?: number };
    const finder = find?.trim() && (await import('../page/passages.js'));
    const redactor = new Redactor().learn(document, rootOf(element));
    const errors = excerpt(shownRegions(element, selectors.error), redactor).text;
    if (errors) throw siteError(errors);
    const regions = shownRegions(element, selectors.result);
    if (!regions.length)
      throw new ToolError('The page does not show this now. Try again later, or ask the person to open it.', {
        code: 'unavailable',
      });
    return finder
      ? finder.findInRegions(regions, redactor, find!, offset)
      : excerpt(regions, redactor, offset);
  },
});
