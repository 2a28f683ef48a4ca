import { readFileSync } from 'node:fs';
import { glob } from 'tinyglobby';
import type { ResolvedConfig } from 'vite';
import type { CheckedTool } from '../../runtime/src/checks/index.js';
import { describe } from '../../runtime/src/descriptor.js';
import type { TypedTool } from './extract/contract.js';
import { type Listing, pageUrl } from './manifest/build-manifest.js';
import { mayUseElements, offers, type Page, pageAt } from './page.js';
import { type Fault, placeText } from './problems.js';
import { pagesBase } from './site.js';

/** Every tool of the site, typed or in HTML, with what is wrong between the tools and the pages. */
export interface Survey {
  listings: Listing[];
  checked: CheckedTool[];
  faults: Fault[];
}

/** The HTML files of `publicDir`. */
export async function copiedPages({ publicDir }: ResolvedConfig): Promise<Page[]> {
  const files = publicDir ? await glob('**/*.html', { cwd: publicDir, absolute: true }) : [];
  return files.map((file) => ({ ...pageAt(publicDir, file, readFileSync(file, 'utf8')), copied: true }));
}

/** `unseen`: the site also has pages that Vite never sees, which import `virtual:webmcp`. */
export async function survey(
  tools: TypedTool[],
  allPages: Page[],
  unseen: boolean,
  config: ResolvedConfig,
): Promise<Survey> {
  const pages = allPages.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const marked = pages.filter((page) => mayUseElements(page.html));
  const { gated, ...result }: Survey & { gated: Set<string> } = marked.length
    ? (await import('./survey-markup.js')).surveyMarkup(marked, tools, config)
    : { listings: [], checked: [], faults: [], gated: new Set() };

  const built = pages.filter((page) => !page.copied);
  const scopes = new Map<string, { urls: string[]; idle: string[] }>();
  for (const tool of tools) {
    const key = JSON.stringify(tool.pages);
    if (!scopes.has(key)) scopes.set(key, resolvePages(tool.pages, built, unseen, pagesBase(config)));
    const { urls, idle } = scopes.get(key)!;
    const place = placeText(tool, config.root);
    const confirm = tool.confirm || gated.has(tool.name);
    result.listings.push({ tool, pages: urls });
    result.checked.push({ ...describe(tool), confirm, place, pages: tool.pages && urls });
    for (const path of idle) {
      const message = `${tool.name}: @pages ${path} matches no page of the build, so the tool is not offered there.
Write the path from the site's root, without Vite's base, such as ${built[0]!.path}; or add the page to the build's input.`;
      result.faults.push({ ...tool, severity: 'warning', message });
    }
  }
  return result;
}

/** The URLs that the paths of a `@pages` tag stand for, and the paths that stand for none. */
function resolvePages(
  paths: string[] | undefined,
  built: Page[],
  unseen: boolean,
  base: string,
): { urls: string[]; idle: string[] } {
  const urls = built
    .filter((page) => offers(page, { pages: paths }))
    .map((page) => pageUrl(page.path.slice(1), base));
  // With a backend, `base` is the folder of the assets, so the paths stay as they were written.
  if (unseen)
    return {
      urls: [...urls, ...(paths ?? ['/']).map((path) => new URL(path, 'http://host').pathname)],
      idle: [],
    };
  const isIdle = (path: string): boolean => !built.some((page) => offers(page, { pages: [path] }));
  return { urls, idle: built.length ? (paths ?? []).filter(isIdle) : [] };
}
