import { readFileSync } from 'node:fs';
import { glob } from 'tinyglobby';
import type { ResolvedConfig } from 'vite';
import type { CheckedTool } from '../../runtime/src/checks/index.js';
import { describe } from '../../runtime/src/descriptor.js';
import type { TypedTool } from './extract/contract.js';
import { type Listing, pageUrl } from './manifest/build-manifest.js';
import { offers, type Page, pageAt } from './page.js';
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
  pages: Page[],
  unseen: boolean,
  config: ResolvedConfig,
): Promise<Survey> {
  const result: Survey = { listings: [], checked: [], faults: [] };
  const base = pagesBase(config);
  const urls = new Map(pages.map((page) => [page, pageUrl(page.path.slice(1), base)]));
  const built = pages.filter((page) => !page.copied);
  const urlsByScope = new Map<string, string[]>();
  for (const tool of tools) {
    const scope = JSON.stringify(tool.pages);
    if (!urlsByScope.has(scope)) {
      const seen = built.filter((page) => offers(page, tool)).map((page) => urls.get(page)!);
      const written = unseen ? (tool.pages ?? ['/']).map((path) => base + path.slice(1)) : [];
      urlsByScope.set(scope, [...seen, ...written]);
    }
    const on = urlsByScope.get(scope)!;
    result.listings.push({ tool, pages: on });
    const place = placeText(tool, config.root);
    result.checked.push({ ...describe(tool), confirm: tool.confirm, place, pages: tool.pages && on });
    for (const path of unseen || !built.length ? [] : (tool.pages ?? [])) {
      if (built.some((page) => offers(page, { pages: [path] }))) continue;
      const message = `${tool.name}: @pages ${path} matches no page of the build, so the tool is not offered there.
Write the path from the site's root, without Vite's base, such as ${built[0]!.path}; or add the page to the build's input.`;
      result.faults.push({ ...tool, severity: 'warning', message });
    }
  }
  return result;
}
