import { asUsed } from '../../elements/src/markup/declaration.js';
import type { CheckedTool } from '../../runtime/src/checks/index.js';
import { describe } from '../../runtime/src/descriptor.js';
import type { JsonSchema } from '../../runtime/src/types.js';
import { type Place, placeText } from './problems.js';
import { type PageReading, type DeclaredTool, readPageMarkup } from './html/read-page.js';
import { type ToolListing, pageUrl } from './manifest/build-manifest.js';
import { pageOffers, type SitePage, type SurveyedTool } from './pages.js';
import type { SiteLayout, Survey } from './survey.js';

/** The tools that one page's HTML declares. */
export interface Declared {
  file: string;
  /** The URL path that the page is served at. */
  url: string;
  tools: DeclaredTool[];
}

/**
 * Readings are kept by file, because the dev server surveys the site after each edit and most pages have not
 * changed.
 */
const readings = new Map<string, { html: string; reading: PageReading }>();

function cachedReading({ file, html }: SitePage): PageReading {
  if (readings.get(file)?.html !== html) readings.set(file, { html, reading: readPageMarkup(html) });
  return readings.get(file)!.reading;
}

/**
 * Removes the defaults of text fields. Prefilled text may belong to one visitor, and the manifest is public.
 */
function withoutPrefilledText(tool: DeclaredTool): DeclaredTool {
  const properties = Object.entries(tool.inputSchema?.properties ?? {}).map(([name, property]) => {
    const value = (property.items as JsonSchema | undefined) ?? property;
    return [name, value.type === 'string' && !value.enum ? { ...property, default: undefined } : property];
  });
  return { ...tool, inputSchema: { ...tool.inputSchema, properties: Object.fromEntries(properties) } };
}

/**
 * Prepares HTML tools for the manifest and the checks. A tool with `use` is left out, as a typed function
 * defines it.
 */
export function listMarkup(
  pages: Declared[],
  show: (place: Place) => string,
): Pick<Survey, 'listings' | 'checked'> {
  const listings: ToolListing[] = [];
  /** A tool in a shared layout is on every page, so equal tools are merged and checked once. */
  const checked = new Map<string, CheckedTool & { pages: string[] }>();
  for (const { file, url, tools } of pages) {
    for (const tool of tools.filter(({ use }) => !use)) {
      listings.push({ tool: tool.isForm ? withoutPrefilledText(tool) : tool, pages: [url] });
      const subject = { ...describe(tool), confirm: tool.asks, unfillable: tool.unfillable };
      const key = JSON.stringify(subject);
      if (!checked.has(key)) checked.set(key, { ...subject, place: show({ ...tool, file }), pages: [] });
      checked.get(key)!.pages.push(url);
    }
  }
  return { listings, checked: [...checked.values()] };
}

/**
 * Surveys the tools that these pages declare in HTML. `gated` names the tools that a `<webmcp-confirm tool>`
 * asks consent for.
 */
export function surveyMarkup(
  pages: SitePage[],
  typed: SurveyedTool[],
  { root, base }: SiteLayout,
): Survey & { gated: Set<string> } {
  const problems: Survey['problems'] = [];
  const used: ToolListing[] = [];
  const gated = new Set<string>();
  const byName = new Map(typed.map((tool) => [tool.name, tool]));
  const declared = pages.map((page): Declared => {
    const { file, html: source } = page;
    const url = pageUrl(page.path.slice(1), base);
    const reading = cachedReading(page);
    for (const name of reading.gated) gated.add(name);
    problems.push(...reading.problems.map((problem) => ({ ...problem, file, source })));
    const tools: DeclaredTool[] = [];
    for (const tool of reading.tools) {
      const other = byName.get(tool.use ?? tool.name);
      const message = conflictBetween(tool, other, page, root);
      if (message)
        problems.push({ file, line: tool.line, column: tool.column, source, severity: 'error', message });
      // If the element adds nothing, the manifest merges this listing with the function's own.
      else if (tool.use)
        used.push({
          tool: { ...asUsed(other!, tool), unlisted: other!.unlisted || tool.unlisted },
          pages: [url],
        });
      else tools.push(tool);
    }
    return { file, url, tools };
  });
  const { listings, checked } = listMarkup(declared, (place) => placeText(place, root));
  return { listings: [...listings, ...used], checked, problems, gated };
}

/** Explains why an HTML tool conflicts with the typed tool that it uses or shares a name with, if it does. */
function conflictBetween(
  tool: DeclaredTool,
  typed: SurveyedTool | undefined,
  page: SitePage,
  root: string,
): string | undefined {
  if (!tool.use) {
    if (!typed || typed.conditional || tool.conditional || !pageOffers(page, typed)) return undefined;
    return `${tool.name}: the function at ${placeText(typed, root)} is a tool of the same name on this page.
Rename one, or keep the function off this page with @pages.`;
  }
  const tag = `<webmcp-tool use=${JSON.stringify(tool.use)}>`;
  if (page.copied)
    return `${tag}: the build copies this page as it is, so it has no typed tools.\nMove it out of the public folder, and add it to the build's input.`;
  if (!typed)
    return `${tag}: no typed tool has that name.\nUse the snake_case name of a function that is tagged @tool and @conditional.`;
  if (typed.ofInstances)
    return `${tag}: that tool is a method, and an element cannot say which instance to call it on.\nOffer it with register(instance), or export one instance.`;
  if (!typed.conditional)
    return `${tag}: that tool is always offered, so this element has no effect.\nAdd @conditional at ${placeText(typed, root)}, or remove this element.`;
  if (!pageOffers(page, typed))
    return `${tag}: that tool's @pages tag does not include this page.\nAdd ${page.path} at ${placeText(typed, root)}.`;
  return undefined;
}
