import { globSync } from 'tinyglobby';
import type { SitePage } from './pages.js';

/** Lists the HTML files below `dir`, as sorted paths that are relative to it. */
export function htmlFilesIn(dir: string): string[] {
  return globSync('**/*.{html,htm}', {
    cwd: dir,
    caseSensitiveMatch: false,
    ignore: ['**/node_modules/**'],
  }).sort();
}

/**
 * Reads the pages in a public folder. The text decoders are slow to load, so they load only if there is a
 * page.
 */
export async function readPublicPages(dir: string): Promise<SitePage[]> {
  const names = dir ? htmlFilesIn(dir) : [];
  if (!names.length) return [];
  const { readHtmlFile } = await import('./html/read-file.js');
  return names.map((name) => ({ ...readHtmlFile(dir, name), copied: true }));
}
