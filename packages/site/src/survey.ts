import type { CheckedTool } from '../../runtime/src/checks/index.js';
import { describe } from '../../runtime/src/descriptor.js';
import { ANY_SEGMENT, pageKey } from '../../runtime/src/typed/pages.js';
import { type ReportedProblem, placeText } from './problems.js';
import { type ToolListing, pageUrl } from './manifest/build-manifest.js';
import { mayUseElements, pageOffers, type SitePage, type SurveyedTool } from './pages.js';

/** Every tool of a site, whether typed or in HTML, matched with the pages that offer it. */
export interface Survey {
  /** The tools in the form that the manifest is built from. */
  listings: ToolListing[];
  /** The tools in the form that the description checks take. */
  checked: CheckedTool[];
  problems: ReportedProblem[];
}

export interface SiteLayout {
  /** The folder that the file paths in messages are relative to. */
  root: string;
  /** The URL path that the pages are under. */
  base: string;
  /** If a server renders some pages, which the build never sees, this is the URL path that they are under. */
  serverRenderedBase?: string;
  /** Whether the site has a client-side router, which can show an address that has no file. */
  hasRouter?: boolean;
}

/** Works out which pages offer which tools, and reports where the tools and the pages disagree. */
export async function surveySite(
  tools: SurveyedTool[],
  allPages: SitePage[],
  layout: SiteLayout,
): Promise<Survey> {
  const pages = allPages.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const withMarkup = pages.filter((page) => mayUseElements(page.html));
  // The HTML parser is loaded only for a site that has our markup.
  const { gated, ...result }: Survey & { gated: Set<string> } = withMarkup.length
    ? (await import('./survey-markup.js')).surveyMarkup(withMarkup, tools, layout)
    : { listings: [], checked: [], problems: [], gated: new Set() };

  const built = pages.filter((page) => !page.copied);
  const scopes = new Map<string, { urls: string[]; unmatched: string[] }>();
  for (const tool of tools) {
    const key = JSON.stringify(tool.pages);
    if (!scopes.has(key)) scopes.set(key, resolvePages(tool.pages, built, layout));
    const { urls, unmatched } = scopes.get(key)!;
    const place = placeText(tool, layout.root);
    const confirm = tool.confirm || gated.has(tool.name);
    result.listings.push({ tool, pages: urls });
    result.checked.push({ ...describe(tool), confirm, place, pages: tool.pages && urls });
    for (const path of unmatched) {
      const message = `${tool.name}: @pages ${path} matches no page of the build, so the tool is not offered there.
Write the path from the site's root, without its base, such as ${built[0]!.path}, or add the page to the build's input.`;
      result.problems.push({ ...tool, severity: 'warning', message });
    }
  }
  return result;
}

/** Finds the URLs that the paths of a `@pages` tag stand for, and the paths that match no page. */
function resolvePages(
  paths: string[] | undefined,
  built: SitePage[],
  { base, serverRenderedBase, hasRouter }: SiteLayout,
): { urls: string[]; unmatched: string[] } {
  const urls = built
    .filter((page) => pageOffers(page, { pages: paths }))
    .map((page) => pageUrl(page.path.slice(1), base));
  const asWritten =
    (under: string) =>
    (path: string): string =>
      new URL(under + path.slice(1), 'http://host').pathname;
  if (serverRenderedBase)
    return { urls: [...urls, ...(paths ?? ['/']).map(asWritten(serverRenderedBase))], unmatched: [] };
  const withoutFile = built.length
    ? (paths ?? []).filter((path) => !built.some((page) => pageOffers(page, { pages: [path] })))
    : [];
  const isRoute = (path: string): boolean =>
    pageKey(path)
      .split('/')
      .some((segment) => ANY_SEGMENT.test(segment)) || Boolean(hasRouter && !/\.html?$/.test(path));
  return {
    urls: [...urls, ...withoutFile.filter(isRoute).map(asWritten(base))],
    unmatched: withoutFile.filter((path) => !isRoute(path)),
  };
}
