import { ToolError } from '../../../runtime/src/tool-error.js';
import type { SiteSettings } from '../markup/site-settings.js';
import { lettersOf } from '../page/passages.js';
import { Redactor } from '../page/redaction.js';
import { fragmentOf } from '../page/sections.js';
import { noteIndexed, objectionTo } from '../page/site-rules.js';
import { inUntracedTask } from '../page/waiting.js';
import { excerptFromIndex, excerptFromPage } from './excerpts.js';
import { bodyOf, layOutUnscripted } from './load-page.js';
import { type Hit, searchIndex } from './pagefind.js';
import { requestPage, shownAddress } from './request-page.js';
import { assertSwitchedOn, invalidArgument, type SiteTool } from './site-call.js';

const MOST_RESULTS = 5;
/** Hits outside `paths` are skipped, but each costs a request, so only this many are looked at. */
const MOST_HITS = 100;

interface Result {
  title: string;
  url: string;
  excerpt: string;
}

export const prepareSearchSite: SiteTool = ({ input, settings, lifetime }) => {
  const query = (input.query as string).normalize().trim();
  if (!query) throw invalidArgument('query', 'The query is empty. Give a few keywords.');
  return {
    async run() {
      const hits = (await searchIndex(settings.search!, query)).slice(0, MOST_HITS);
      const results: Result[] = [];
      while (hits.length && results.length < MOST_RESULTS) {
        const next = hits.splice(0, MOST_RESULTS - results.length);
        const found = await Promise.all(next.map((hit) => resultFor(hit, query, settings, lifetime)));
        results.push(...found.filter((result) => result !== undefined));
      }
      assertSwitchedOn();
      // Pagefind ranks whole pages, but a section whose heading starts with the query is a better answer.
      const isNamed = ({ excerpt }: Result): number =>
        Number(lettersOf(excerpt).startsWith(lettersOf(query)));
      results.sort((a, b) => isNamed(b) - isNamed(a));
      return results.length
        ? { results }
        : { results, note: 'No page has all of these words. Try fewer, or others.' };
    },
  };
};

/**
 * Turns a hit into a result. The index does not know about `data-webmcp-ignore` or pages that have moved, so each
 * page is requested. If it has ignored parts, the excerpt comes from the page instead of the index.
 */
async function resultFor(
  hit: Hit,
  query: string,
  settings: SiteSettings,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const indexed = await hit.data();
  const listed = new URL(indexed.url, location.href);
  noteIndexed(listed);
  if (objectionTo(listed, settings)) return undefined;
  try {
    const { url, response } = await requestPage(listed, settings, signal);
    const body = await bodyOf(response);
    const found = /data-webmcp-ignore/i.test(await body.text())
      ? excerptFromPage(await inUntracedTask(() => layOutUnscripted(body, response, signal)), query, settings)
      : excerptFromIndex(indexed, query);
    if (!found) return undefined;
    const excerpt = new Redactor().learn(document).text(found.excerpt);
    return { title: found.title, url: shownAddress(url) + (found.id ? fragmentOf(found.id) : ''), excerpt };
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}
