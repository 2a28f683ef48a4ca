import { ToolError } from '../../../runtime/src/tool-error.js';
import { UNSCRIPTED } from '../outcome/off-stage.js';
import { findPassages, listPassages, OUTPUT_BUDGET } from '../page/passages.js';
import { Redactor } from '../page/redaction.js';
import { type Excerpt, PAGE_LENGTH, pageOfText } from '../page/regions.js';
import { Sections, type TextRange } from '../page/sections.js';
import { contentOf, isWithinPaths, noteLinks, percentDecoded, withoutFragment } from '../page/site-rules.js';
import { inUntracedTask } from '../page/waiting.js';
import { type LoadedPage, loadPage } from './load-page.js';
import { tableOfContents } from './table-of-contents.js';
import { assertAllowed, isHere, noteRead, resolveLink, shownAddress } from './request-page.js';
import { assertSwitchedOn, invalidArgument, type SiteCall, type SiteTool } from './site-call.js';

interface ReadPageInput {
  url?: string;
  find?: string;
  offset?: number;
}

/** `read_page` reads the person's page as it is now, or any other page in a hidden frame. */
export const prepareReadPage: SiteTool = (call) => {
  const { settings, lifetime } = call;
  const url = resolveLink((call.input as ReadPageInput).url ?? '');
  // The current page needs no request, unless the fragment names a different route of a single-page app.
  const isLive = isHere(url) && isWithinPaths(url, settings) && (!isRoute(url) || url.hash === location.hash);
  if (!isLive) assertAllowed(url, settings);
  return {
    run: async () =>
      read(
        isLive ? { page: document, url } : await inUntracedTask(() => loadPage(url, settings, lifetime)),
        call,
      ),
  };
};

const isRoute = ({ hash }: URL): boolean => /^#[!/]/.test(hash);

function read({ page, url, isUnscripted }: LoadedPage, { input, settings }: SiteCall): object {
  assertSwitchedOn();
  const { find, offset } = input as ReadPageInput;
  const regions = contentOf(page, settings);
  if (!regions.length)
    throw new ToolError('The page shows nothing that the site offers to agents. The person can read it.', {
      code: 'unavailable',
    });
  const sections = new Sections(regions, new Redactor().learn(document, page));
  if (!sections.text && isUnscripted)
    throw new ToolError(`${UNSCRIPTED} It has no text without them. Open it, and read it there.`);
  noteLinks(page);
  noteRead(url, sections.targets.keys());

  const address = shownAddress(new URL(withoutFragment(url)));
  const range = rangeFor(url, page, sections);
  const result = find?.trim()
    ? listPassages(findPassages(sections, find, range), address, offset)
    : readRange(sections, range, address, offset);
  return { url: shownAddress(url), ...result };
}

/** The part of the text that the address's fragment names. */
function rangeFor(url: URL, page: Document, sections: Sections): TextRange {
  const id = percentDecoded(url.hash.slice(1).split(':~:')[0]!);
  const range = sections.rangeOf(id) ?? sections.rangeOf(url.hash.slice(1));
  if (range) return range;
  // An empty fragment, `#top`, a route and the id of a wrapper around the content all mean the whole page.
  const isWhole = /^(top)?$/i.test(id) || isRoute(url) || page.getElementById(id)?.querySelector('h1,main');
  if (isWhole) return { start: 0, end: sections.text.length };
  throw invalidArgument('url', 'The page shows no section with this #fragment. Leave it out, and use find.');
}

function readRange(
  sections: Sections,
  { start, end }: TextRange,
  address: string,
  offset = 0,
): Excerpt & { outline?: string } {
  const whole = sections.text.slice(start, end).replace(/^\n/, '');
  if (offset && offset >= whole.length)
    throw invalidArgument('offset', `The text ends at ${whole.length}. Give the last result's nextOffset.`);
  const inside = sections.headings.filter((heading) => heading.start >= start && heading.start < end);
  const outline = !offset && whole.length > PAGE_LENGTH ? tableOfContents(inside) : undefined;
  // After an outline the agent usually jumps to a section, so less of the text is given.
  const excerpt = pageOfText(whole, offset, outline ? OUTPUT_BUDGET : PAGE_LENGTH);
  return { outline, ...excerpt, text: excerpt.text.replaceAll(`](${address}#`, '](#') };
}
