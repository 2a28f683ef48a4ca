import { ToolError } from '../../../runtime/src/tool-error.js';
import { rootOf } from '../live/live-page.js';
import { pageError } from '../outcome/page-error.js';
import { isShown } from '../outcome/page-text.js';
import { Redactor } from '../outcome/redaction.js';
import { excerpt, liveRegions } from '../outcome/regions.js';
import type { Source } from './source.js';

/** A region of the page, which is read. */
export const prepare: Source = ({ element, input, resultFrom, errorFrom }) => ({
  run() {
    const redactor = new Redactor().learn(document, rootOf(element));
    const errors = excerpt(liveRegions(element, errorFrom), redactor).text;
    if (errors) throw pageError(errors);
    const regions = liveRegions(element, resultFrom);
    if (!regions.some(isShown))
      throw new ToolError('The page does not show this now. Try again later, or ask the person to open it.', {
        code: 'unavailable',
      });
    return excerpt(regions, redactor, input.offset as number | undefined);
  },
});
