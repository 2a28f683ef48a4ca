import { describe } from '../../../runtime/src/descriptor.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import type { Manifest, ManifestTool } from './manifest.js';

/** A typed or HTML tool, with the URL paths of pages that offer it. */
export interface Listing {
  tool: Descriptor & { confirm?: boolean | string; conditional?: boolean; unlisted?: boolean };
  pages: string[];
}

/** Merges equal tools across pages. The result does not depend on the order of `listings`. */
export function buildManifest(site: { name?: string; description?: string }, listings: Listing[]): Manifest {
  const merged = new Map<string, Set<string>>();
  for (const { tool, pages } of listings) {
    if (tool.unlisted || !pages.length) continue;
    const key = JSON.stringify({ ...describe(tool), pages: [], conditional: Boolean(tool.conditional) });
    const known = merged.get(key) ?? new Set();
    for (const page of pages) known.add(page);
    merged.set(key, known);
  }
  // Each key starts with the name, and the default order is the same in every locale.
  const tools = [...merged.keys()]
    .sort()
    .map((key): ManifestTool => ({ ...JSON.parse(key), pages: [...merged.get(key)!].sort() }));
  return { version: 1, name: site.name ?? '', description: site.description ?? '', tools };
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** The URL path of an HTML file, from its path below the site's root with forward slashes. */
export function pageUrl(file: string, base = '/'): string {
  return base + encodeURI(file.replace(/(^|\/)index\.html$/, '$1')).replace(/[?#]/g, encodeURIComponent);
}
