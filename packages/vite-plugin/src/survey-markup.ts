import type { ResolvedConfig } from 'vite';
import { describe } from '../../runtime/src/descriptor.js';
import type { TypedTool } from './extract/contract.js';
import { type PageReading, type PageTool, readPage } from './html/read-page.js';
import { pageUrl } from './manifest/build-manifest.js';
import { offers, type Page } from './page.js';
import { placeText } from './problems.js';
import { pagesBase } from './site.js';
import type { Survey } from './survey.js';

/** The dev server surveys the site after each edit, and most pages have not changed. */
const readings = new Map<string, { html: string; reading: PageReading }>();

function readOnce({ file, html }: Page): PageReading {
  if (readings.get(file)?.html !== html) readings.set(file, { html, reading: readPage(html) });
  return readings.get(file)!.reading;
}

/** The tools that these pages declare in HTML, and the names that a `<webmcp-confirm tool>` gates. */
export function surveyMarkup(
  pages: Page[],
  typed: TypedTool[],
  config: ResolvedConfig,
): Survey & { gated: Set<string> } {
  const result: Survey = { listings: [], checked: [], faults: [] };
  const gated = new Set<string>();
  const byName = new Map(typed.map((tool) => [tool.name, tool]));
  /** A tool in a shared header is on every page, and is checked once. */
  const pagesOf = new Map<string, string[]>();
  for (const page of pages) {
    const { file, html: source } = page;
    const url = pageUrl(page.path.slice(1), pagesBase(config));
    const reading = readOnce(page);
    for (const name of reading.gated) gated.add(name);
    result.faults.push(...reading.problems.map((problem) => ({ ...problem, file, source })));
    for (const tool of reading.tools) {
      const place = { file, line: tool.line, column: tool.column };
      const other = byName.get(tool.use ?? tool.name);
      const message = clash(tool, other, page, config.root);
      if (message) result.faults.push({ ...place, source, severity: 'error', message });
      if (message) continue;
      if (tool.use) {
        result.listings.push({ tool: asUsed(other!, tool), pages: [url] });
        continue;
      }
      result.listings.push({ tool, pages: [url] });
      const checked = { ...describe(tool), confirm: tool.asks };
      const key = JSON.stringify(checked);
      if (!pagesOf.has(key)) {
        pagesOf.set(key, []);
        result.checked.push({ ...checked, place: placeText(place, config.root), pages: pagesOf.get(key) });
      }
      pagesOf.get(key)!.push(url);
    }
  }
  return { ...result, gated };
}

/** A typed tool as `<webmcp-tool use>` offers it. If the element adds nothing, the manifest merges the two. */
function asUsed(typed: TypedTool, element: PageTool): TypedTool {
  return {
    ...typed,
    name: element.name,
    title: element.title || typed.title,
    description: element.description || typed.description,
    annotations: { ...typed.annotations, ...element.annotations },
    confirm: typed.confirm || element.confirm,
    unlisted: typed.unlisted || element.unlisted,
  };
}

/** What is wrong between a tool in HTML and the typed tool that it names, or shares a name with. */
function clash(tool: PageTool, typed: TypedTool | undefined, page: Page, root: string): string | undefined {
  if (!tool.use) {
    if (!typed || typed.conditional || tool.conditional || !offers(page, typed)) return undefined;
    return `${tool.name}: the function at ${placeText(typed, root)} is a tool of the same name on this page.
Rename one, or keep the function off this page with @pages.`;
  }
  const tag = `<webmcp-tool use=${JSON.stringify(tool.use)}>`;
  if (page.copied)
    return `${tag}: Vite copies this page as it is, so it has no typed tools.\nMove it out of the public folder, and add it to the build's input.`;
  if (!typed)
    return `${tag}: no typed tool has that name.\nGive the tool's name, in snake_case, of a function tagged @tool and @conditional.`;
  if (!typed.conditional)
    return `${tag}: that tool is always offered.\nAdd @conditional at ${placeText(typed, root)}, or remove this element.`;
  if (!offers(page, typed))
    return `${tag}: that tool's @pages leave this page out.\nAdd ${page.path} at ${placeText(typed, root)}.`;
  return undefined;
}
