import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { readPublicPages } from '../../../site/src/folder.js';
import { type SitePage, pageAt } from '../../../site/src/pages.js';
import { type Survey, surveySite } from '../../../site/src/survey.js';
import { findFiles } from '../discover.js';
import type { TypedTool } from '../extract/contract.js';
import { htmlInputsOnly, inputsOf, pagesBase, type PluginSite } from '../plugin-site.js';

/**
 * Surveys the pages as they are on disk: the build's inputs if it names any, or else every HTML file. A
 * framework's pages are not on disk, so the caller passes them as `rendered`.
 */
export async function surveyDisk(
  tools: TypedTool[],
  site: PluginSite,
  rendered: SitePage[] = [],
): Promise<Survey> {
  const { config, framework } = site;
  const inputs = inputsOf(site);
  const files = inputs.filter((input) => input.endsWith('.html')).map((input) => resolve(config.root, input));
  if (!inputs.length && !framework) files.push(...(await findFiles(config, ['**/*.html'])));
  const pages = [...rendered, ...(await readPublicPages(config.publicDir))];
  for (const file of files) {
    // A page may be deleted while the server runs.
    const html = await readFile(file, 'utf8').catch(() => undefined);
    if (html !== undefined) pages.push(pageAt(config.root, file, html));
  }
  const hasBackend = !framework && (!files.length || !htmlInputsOnly(site));
  // Only a build can tell whether there is a router, so the dev server assumes that there is.
  return surveySite(tools, pages, {
    root: config.root,
    base: pagesBase(site),
    serverRenderedBase: hasBackend ? '/' : undefined,
    hasRouter: true,
  });
}
