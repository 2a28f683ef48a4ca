import { checkTools, type Finding } from '../../../runtime/src/checks/index.js';
import { listMarkup } from '../../../site/src/survey-markup.js';
import { manifestMatcher, NOT_A_MANIFEST } from '../manifest-match.js';
import { markupFinding, placeIn, readSite, type StaticPage } from './read-site.js';
import { isTyped, readStoredManifest, type StoredManifest } from './stored-manifest.js';

function checkStoredManifest({ file, content }: StoredManifest, pages: StaticPage[]): Finding[] {
  if (!content) return [{ ...NOT_A_MANIFEST, place: file }];
  // Typed tools are registered by scripts, so HTML alone cannot show whether a page offers them.
  const compare = manifestMatcher(content.tools.filter((entry) => !isTyped(entry)));
  const findings = pages.flatMap(({ file: place, url, tools }) => {
    const offered = tools
      .filter(({ use }) => !use)
      .map((tool) => ({ ...tool, isHtml: true, mustBeListed: !tool.unlisted }));
    return compare(url, offered).map((finding) => ({ ...finding, place }));
  });
  // A layout repeats its fault on every page, so only the first page is reported.
  return [
    ...new Map(findings.toReversed().map((finding) => [finding.tool + finding.message, finding])).values(),
  ].reverse();
}

/** Checks the tools in a folder's HTML, and the typed tools that its manifest lists. */
export function checkFolder(dir: string, base?: string): Finding[] {
  const { pages } = readSite(dir, base);
  const stored = readStoredManifest(dir);
  const gated = new Set(pages.flatMap((page) => page.gated));
  const typed = (stored?.content?.tools ?? []).filter(isTyped);
  const tools = [
    ...listMarkup(pages, (place) => placeIn(place.file, place)).checked,
    ...typed.map((tool) => ({ ...tool, confirm: gated.has(tool.name), place: stored!.file })),
  ];
  const findings = [
    ...pages.flatMap(({ file, problems }) => problems.map((problem) => markupFinding(file, problem))),
    ...checkTools(tools),
    ...(stored ? checkStoredManifest(stored, pages) : []),
  ];
  if (!tools.length && !findings.length) {
    findings.push({
      code: 'no-tools',
      place: dir,
      message: 'No page declares a tool in its HTML, and no manifest lists one.',
      fix: 'Wrap a form in <webmcp-tool>. If scripts register the tools, serve the site and check its address.',
    });
  }
  return findings;
}
