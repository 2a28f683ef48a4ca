import { globSync } from 'tinyglobby';
import type { SitePage } from './pages.js';

/** The paths of the HTML files below a folder, from that folder. */
export function htmlFilesIn(dir: string): string[] {
  return globSync('**/*.{html,htm}', {
    cwd: dir,
    caseSensitiveMatch: false,
    ignore: ['**/node_modules/**'],
  }).sort();
}

/** The pages of a public folder. The decoders load only if it has one. */
export async function copiedPages(dir: string): Promise<SitePage[]> {
  const names = dir ? htmlFilesIn(dir) : [];
  if (!names.length) return [];
  const { readHtmlFile } = await import('./html/read-file.js');
  return names.map((name) => ({ ...readHtmlFile(dir, name), copied: true }));
}
