import { statSync } from 'node:fs';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { htmlFilesIn } from '../../../site/src/folder.js';
import { readHtmlFile } from '../../../site/src/html/read-file.js';
import {
  type PageProblem,
  type PageReading,
  type LineAndColumn,
  readPageMarkup,
} from '../../../site/src/html/read-page.js';
import { pageUrl } from '../../../site/src/manifest/build-manifest.js';
import { basePath } from '../../../site/src/paths.js';
import { splitAdvice } from '../findings.js';
import { progress } from '../terminal.js';

export interface StaticPage extends PageReading {
  file: string;
  /** The URL path that the page is served at. */
  url: string;
}

export interface StaticSite {
  pages: StaticPage[];
  /** At least one page links to the manifest. */
  isLinked: boolean;
}

/** The link to the manifest shows where a site is served, as in href="/shop/.well-known/webmcp.json". */
const MANIFEST_LINK = /<link\s[^<>]*?href\s*=\s*["']?((?:https?:)?\/[^\s"'<>]*?|[./]*)\.well-known\/webmcp/i;

const isFolder = (path: string): boolean => Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory());

export const placeIn = (file: string, { line, column }: LineAndColumn): string => `${file}:${line}:${column}`;

export const markupFinding = (file: string, problem: PageProblem): Finding => ({
  code: 'invalid-markup',
  place: placeIn(file, problem),
  ...splitAdvice(problem.message),
});

/** Reads the tools of every HTML file below `dir`, one file at a time. */
export function readSite(dir: string, base?: string): StaticSite {
  if (!isFolder(dir))
    throw new Error(`"${dir}" is not a folder. Give the folder that the site is built into.`);
  const names = htmlFilesIn(dir);
  if (!names.length)
    throw new Error(`"${dir}" has no HTML file. Build the site, and give its output folder.`);

  let linkedBase: string | undefined;
  const readings = names.map((name, index) => {
    progress(`Reading page ${index + 1} of ${names.length}`);
    const { file, html, encoding } = readHtmlFile(dir, name);
    linkedBase ??= MANIFEST_LINK.exec(html)?.[1];
    // The reading is copied because V8 keeps a whole page in memory for as long as any slice of its text
    // lives.
    const reading = structuredClone(readPageMarkup(html));
    const garbled = reading.tools.find((tool) => JSON.stringify(tool).includes('\uFFFD'));
    if (garbled) {
      throw new Error(
        `${placeIn(file, garbled)}: the text of "${garbled.name}" is not valid ${encoding}. Save the file as UTF-8, or name its encoding in <meta charset>.`,
      );
    }
    return { ...reading, file, name };
  });
  const root = basePath(base ?? linkedBase ?? '/');
  return {
    pages: readings.map(({ name, ...page }) => ({ ...page, url: pageUrl(name, root) })),
    isLinked: linkedBase !== undefined,
  };
}
