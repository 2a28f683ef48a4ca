import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ReportedProblem, report } from '../../site/src/faults.js';
import { findingsOf } from '../../site/src/findings.js';
import { htmlFilesIn } from '../../site/src/folder.js';
import { readHtmlFile } from '../../site/src/html/read-file.js';
import { buildManifest } from '../../site/src/manifest/build-manifest.js';
import { writeManifest } from '../../site/src/manifest/write-manifest.js';
import { mayUseElements, type SitePage, type SurveyedTool } from '../../site/src/pages.js';
import { survey } from '../../site/src/survey.js';
import { headTags } from '../../vite-plugin/src/inject.js';
import type { Settings } from '../../vite-plugin/src/options.js';
import { addTags } from './add-tags.js';

export interface BuiltSite {
  /** The folder of the files that browsers get. */
  dir: string;
  root: string;
  publicDir: string;
  base: string;
  hasPagesOnDemand: boolean;
  hasScriptedTools: boolean;
  tools: SurveyedTool[];
}

const NO_TOKEN: ReportedProblem = {
  severity: 'warning',
  message: `The option "originTrial" reaches only prerendered pages. Put <meta http-equiv="origin-trial" content="…"> in the layout of those that are rendered on demand.`,
};

/** Surveys the pages that Astro has written, gives each its tags, and writes the manifest. */
export async function finishSite(
  site: BuiltSite,
  settings: Settings,
  warn: (text: string) => void,
): Promise<void> {
  const { dir, root, base, hasPagesOnDemand } = site;
  const pages = htmlFilesIn(dir).map((name): SitePage => {
    const page = readHtmlFile(dir, name);
    const copied = existsSync(join(site.publicDir, name));
    if (!copied) addTags(page.file, headTags(page.html, page.path, base, settings));
    // A large site's pages need not all stay in memory.
    return { ...page, copied, html: mayUseElements(page.html) ? page.html : '' };
  });
  const found = await survey(site.tools, pages, {
    root,
    base,
    unseenBase: hasPagesOnDemand ? base : undefined,
  });
  const mayHaveMore = hasPagesOnDemand || site.hasScriptedTools || found.faults.length > 0;
  const faults = [...found.faults, ...findingsOf(found, settings.checks, mayHaveMore)];
  if (hasPagesOnDemand && settings.originTrial.length) faults.push(NO_TOKEN);
  report(faults, root, settings.strict, warn);
  if (settings.manifest) writeManifest(dir, buildManifest(settings.manifest, found.listings));
}
