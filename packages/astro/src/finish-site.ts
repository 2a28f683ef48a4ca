import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ReportedProblem, reportProblems } from '../../site/src/problems.js';
import { checkWarnings } from '../../site/src/check-warnings.js';
import { htmlFilesIn } from '../../site/src/folder.js';
import { readHtmlFile } from '../../site/src/html/read-file.js';
import { buildManifest } from '../../site/src/manifest/build-manifest.js';
import { writeManifest } from '../../site/src/manifest/write-manifest.js';
import { mayUseElements, type SitePage, type SurveyedTool } from '../../site/src/pages.js';
import { surveySite } from '../../site/src/survey.js';
import { headTags } from '../../vite-plugin/src/inject.js';
import type { Settings } from '../../vite-plugin/src/options.js';
import { addTags } from './add-tags.js';

export interface BuiltSite {
  /** The output folder, which holds the files that browsers get. */
  dir: string;
  root: string;
  publicDir: string;
  base: string;
  /** Whether a server renders some pages at request time. The build never sees their HTML. */
  hasPagesOnDemand: boolean;
  /** Whether a script creates one of our elements. Such a tool is in no page's HTML. */
  hasScriptedTools: boolean;
  tools: SurveyedTool[];
}

const TOKEN_NEEDED: ReportedProblem = {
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
    // The survey reads only pages with our markup, so the others' HTML is dropped to save memory.
    return { ...page, copied, html: mayUseElements(page.html) ? page.html : '' };
  });
  const found = await surveySite(site.tools, pages, {
    root,
    base,
    serverRenderedBase: hasPagesOnDemand ? base : undefined,
  });
  const mayHaveUnseenTools = hasPagesOnDemand || site.hasScriptedTools || found.problems.length > 0;
  const problems = [...found.problems, ...checkWarnings(found, settings.checks, mayHaveUnseenTools)];
  if (hasPagesOnDemand && settings.originTrial.length) problems.push(TOKEN_NEEDED);
  reportProblems(problems, root, settings.strict, warn);
  if (settings.manifest) writeManifest(dir, buildManifest(settings.manifest, found.listings));
}
