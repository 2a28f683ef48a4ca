import { buildManifest } from '../../../site/src/manifest/build-manifest.js';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import { writeManifest } from '../../../site/src/manifest/write-manifest.js';
import { listMarkup } from '../../../site/src/survey-markup.js';
import { formatFindings } from '../findings.js';
import { markupFinding, readSite } from '../folder/read-site.js';
import { isTyped, readStoredManifest } from '../folder/stored-manifest.js';
import { note, print, printJson } from '../terminal.js';
import { count, oneLine } from '../text.js';

interface ManifestCommandOptions {
  base?: string;
  name?: string;
  description?: string;
  json?: boolean;
}

export async function run(dir: string, options: ManifestCommandOptions): Promise<boolean> {
  const { pages, isLinked } = readSite(dir, options.base);
  const stored = readStoredManifest(dir);
  const earlier = stored?.content;
  if (stored && earlier?.version !== 1) {
    throw new Error(
      `${stored.file} is not a manifest that Menupan wrote, so it was left alone. Move it away, and try again.`,
    );
  }
  const problems = pages.flatMap(({ file, problems }) =>
    problems.map((problem) => markupFinding(file, problem)),
  );
  if (problems.length) note(formatFindings(problems));
  if (pages.some((page) => page.problems.some(({ severity }) => severity === 'error'))) {
    note('The manifest was not written. Fix the markup above, and try again.');
    return false;
  }

  // Typed tools cannot be read from HTML, so those that a Vite build listed earlier are kept.
  const manifest = buildManifest(
    { name: options.name ?? earlier?.name, description: options.description ?? earlier?.description },
    [
      ...(earlier?.tools ?? []).filter(isTyped).map((tool) => ({ tool, pages: tool.pages })),
      ...listMarkup(pages, ({ file }) => file).listings,
    ],
  );
  const files = writeManifest(dir, manifest);

  if (options.json) printJson(manifest);
  else
    print(
      `Wrote ${count(manifest.tools.length, 'tool')} from ${count(pages.length, 'page')} to ${files.join(' and ')}`,
    );
  const names = new Set(manifest.tools.map((tool) => tool.name));
  const gone = new Set(earlier?.tools.map((tool) => tool.name).filter((name) => !names.has(name)));
  if (gone.size)
    note(`Removed from the manifest, as the HTML no longer has them: ${oneLine([...gone].join(', '))}`);
  if (!names.size) note('No tool was found. Wrap a form in <webmcp-tool>, or give it a toolname.');
  else if (!isLinked)
    note(
      `No page links to the manifest. Add <link rel="webmcp"> to the layout, with the address of ${MANIFEST_FILES[1]}.`,
    );
  return true;
}
