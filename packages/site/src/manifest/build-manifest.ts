import { describe } from '../../../runtime/src/descriptor.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import type { Manifest, ManifestTool } from './manifest.js';

/** A typed or HTML tool, with the URL paths of pages that offer it. */
export interface ToolListing {
  tool: Descriptor & { confirm?: boolean | string; conditional?: boolean; unlisted?: boolean };
  pages: string[];
}

/**
 * Builds the manifest, in which a tool that is the same on several pages is listed once. The result does not
 * depend on the order of `listings`.
 */
export function buildManifest(
  site: { name?: string; description?: string },
  listings: ToolListing[],
): Manifest {
  const counts = new Map<string, number>();
  for (const { tool } of listings) counts.set(tool.name, (counts.get(tool.name) ?? 0) + 1);
  const merged = new Map<string, ManifestTool>();
  for (const { tool, pages } of listings) {
    if (tool.unlisted || !pages.length) continue;
    const entry = { ...describe(tool), pages: [], conditional: Boolean(tool.conditional) } as ManifestTool;
    // Serialising a tool is slow, so it is done only to tell apart tools that share a name.
    const key = `${tool.name}\0${counts.get(tool.name) === 1 ? '' : JSON.stringify(entry)}`;
    const known = merged.get(key) ?? merged.set(key, entry).get(key)!;
    for (const page of pages) known.pages.push(page);
  }
  // Each key starts with the tool's name, and the default sort order is the same in every locale.
  const tools = [...merged.keys()].sort().map((key) => merged.get(key)!);
  for (const tool of tools) tool.pages = [...new Set(tool.pages)].sort();
  return { version: 1, name: site.name ?? '', description: site.description ?? '', tools };
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** Returns the URL path of an HTML file. `file` is relative to the site's root, with forward slashes. */
export function pageUrl(file: string, base = '/'): string {
  return base + encodeURI(file.replace(/(^|\/)index\.html?$/, '$1')).replace(/[?#]/g, encodeURIComponent);
}
