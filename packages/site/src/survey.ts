import type { CheckedTool } from '../../runtime/src/checks/index.js';
import { describe } from '../../runtime/src/descriptor.js';
import { ANY_SEGMENT, pageKey } from '../../runtime/src/typed/pages.js';
import { type ReportedProblem, placeText } from './faults.js';
import { type ToolListing, pageUrl } from './manifest/build-manifest.js';
import { mayUseElements, offers, type SitePage, type SurveyedTool } from './pages.js';

/** Every tool of the site, typed or in HTML, with what is wrong between the tools and the pages. */
export interface Survey {
  listings: ToolListing[];
  checked: CheckedTool[];
  faults: ReportedProblem[];
}

export interface Layout {
  /** The folder that places are given from. */
  root: string;
  /** The URL path that the pages are under. */
  base: string;
  /** The site also has pages that a server renders, and the URL path that those are under. */
  unseenBase?: string;
  /** A client-side router may show an address that has no file. */
  routed?: boolean;
}

export async function survey(tools: SurveyedTool[], allPages: SitePage[], layout: Layout): Promise<Survey> {
  const pages = allPages.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const marked = pages.filter((page) => mayUseElements(page.html));
  const { gated, ...result }: Survey & { gated: Set<string> } = marked.length
    ? (await import('./survey-markup.js')).surveyPages(marked, tools, layout)
    : { listings: [], checked: [], faults: [], gated: new Set() };

  const built = pages.filter((page) => !page.copied);
  const scopes = new Map<string, { urls: string[]; idle: string[] }>();
  for (const tool of tools) {
    const key = JSON.stringify(tool.pages);
    if (!scopes.has(key)) scopes.set(key, resolvePages(tool.pages, built, layout));
    const { urls, idle } = scopes.get(key)!;
    const place = placeText(tool, layout.root);
    const confirm = tool.confirm || gated.has(tool.name);
    result.listings.push({ tool, pages: urls });
    result.checked.push({ ...describe(tool), confirm, place, pages: tool.pages && urls });
    for (const path of idle) {
      const message = `${tool.name}: @pages ${path} matches no page of the build, so the tool is not offered there.
Write the path from the site's root, without its base, such as ${built[0]!.path}; or add the page to the build's input.`;
      result.faults.push({ ...tool, severity: 'warning', message });
    }
  }
  return result;
}

/** The URLs that the paths of a `@pages` tag stand for, and the paths that stand for none. */
function resolvePages(
  paths: string[] | undefined,
  built: SitePage[],
  { base, unseenBase, routed }: Layout,
): { urls: string[]; idle: string[] } {
  const urls = built
    .filter((page) => offers(page, { pages: paths }))
    .map((page) => pageUrl(page.path.slice(1), base));
  const asWritten =
    (under: string) =>
    (path: string): string =>
      new URL(under + path.slice(1), 'http://host').pathname;
  if (unseenBase) return { urls: [...urls, ...(paths ?? ['/']).map(asWritten(unseenBase))], idle: [] };
  const fileless = built.length
    ? (paths ?? []).filter((path) => !built.some((page) => offers(page, { pages: [path] })))
    : [];
  const isRoute = (path: string): boolean =>
    pageKey(path)
      .split('/')
      .some((segment) => ANY_SEGMENT.test(segment)) || Boolean(routed && !/\.html?$/.test(path));
  return {
    urls: [...urls, ...fileless.filter(isRoute).map(asWritten(base))],
    idle: fileless.filter((path) => !isRoute(path)),
  };
}
