import { readSiteSettings } from '../markup/site.js';
import { pageText } from './page-text.js';
import type { Redactor } from './redaction.js';
import { contentOf, objectionTo } from './site-rules.js';

/** The offset at which `read_page` goes on after `text` on a page, if it may read that page and finds the text. */
export function offsetAfter(
  text: string,
  page: Document,
  url: URL,
  site: Element,
  redactor: Redactor,
): number | undefined {
  const settings = readSiteSettings(site);
  if (url.hash || objectionTo(url, settings)) return undefined;
  const at = pageText(contentOf(page, settings), redactor, Infinity).indexOf(text);
  return at < 0 ? undefined : at + text.length;
}
