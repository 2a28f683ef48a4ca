// Reads any site's manifest, and compares it with the tools that a page really offers.
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { addTo } from '../../elements/src/markup/dom.js';
import type { Finding } from '../../runtime/src/checks/index.js';
import { coversPage, pageKey } from '../../runtime/src/typed/pages.js';
import type { Descriptor } from '../../runtime/src/types.js';

/** No standard defines a manifest, so this requires only a list of named tools. */
const ManifestShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({
    name: v.fallback(v.string(), ''),
    description: v.fallback(v.string(), ''),
    tools: v.array(
      v.looseObject({
        name: v.string(),
        description: v.optional(v.string()),
        annotations: v.optional(v.looseObject({})),
        pages: v.optional(v.array(v.string())),
      }),
    ),
  }),
);
export type AnyManifest = v.InferOutput<typeof ManifestShape>;
export type ManifestEntry = AnyManifest['tools'][number];

export interface OfferedTool extends Descriptor {
  /**
   * The schema of an HTML tool changes with the page's state, so only its name and description are compared.
   */
  isHtml: boolean;
  /** False for a tool that a correct manifest may leave out, such as an unlisted one. */
  mustBeListed: boolean;
}

export const mismatch = (message: string, tool?: string): Finding => ({
  code: 'manifest-mismatch',
  tool,
  message,
  fix: 'Build the site again or run "menupan manifest", and deploy .well-known together with the pages.',
});

export const NOT_A_MANIFEST: Finding = mismatch('The manifest is not JSON with a list of tools.');

export function parseManifest(bytes: Uint8Array): AnyManifest | undefined {
  const parsed = v.safeParse(ManifestShape, new TextDecoder().decode(bytes));
  return parsed.success ? parsed.output : undefined;
}

/** Whether a manifest's path has `*` or `:name`, and so stands for many pages instead of naming one. */
export const isPagePattern = (path: string): boolean => /\*|\/:/.test(path);

/** Menupan's manifests list paths, but another site's may list whole addresses. */
const pathOf = (page: string): string => URL.parse(page, 'http://localhost')?.pathname ?? page;

function differences(entry: ManifestEntry, tool: OfferedTool): string[] {
  const hints = ['readOnlyHint', 'consequentialHint', 'untrustedContentHint'] as const;
  const differs = {
    description: entry.description !== undefined && entry.description !== tool.description,
    'input schema':
      !tool.isHtml &&
      entry.inputSchema &&
      tool.inputSchema &&
      !isDeepStrictEqual(entry.inputSchema, tool.inputSchema),
    annotations:
      !tool.isHtml &&
      entry.annotations &&
      hints.some((hint) => Boolean(entry.annotations![hint]) !== Boolean(tool.annotations?.[hint])),
  };
  return Object.entries(differs).flatMap(([part, isDifferent]) => (isDifferent ? [part] : []));
}

/** Returns a function that gives, by name, the entries that the manifest lists for the page at a path. */
function indexByPage(entries: ManifestEntry[]): (path: string) => Map<string, ManifestEntry> {
  const byPage = new Map<string, ManifestEntry[]>();
  const byPattern = new Map<string, ManifestEntry[]>();
  for (const entry of entries) {
    for (const path of entry.pages?.map(pathOf) ?? []) {
      if (isPagePattern(path)) addTo(byPattern, path, entry);
      else addTo(byPage, pageKey(path), entry);
    }
  }
  return (path) => {
    const matching = [...byPattern].flatMap(([pattern, listed]) =>
      coversPage([pattern], path) ? listed : [],
    );
    // An entry that names this very page comes last, so it replaces a pattern's entry of the same name.
    return new Map([...matching, ...(byPage.get(pageKey(path)) ?? [])].map((entry) => [entry.name, entry]));
  };
}

/** A tool matches the manifest if it agrees with any one of `entries`, which all have its name. */
function compareTool(tool: OfferedTool, entries: ManifestEntry[]): Finding[] {
  if (!entries.length) {
    return tool.mustBeListed
      ? [mismatch('The page offers the tool, but the manifest does not list it.', tool.name)]
      : [];
  }
  if (entries.some((entry) => !differences(entry, tool).length)) return [];
  const parts = differences(entries[0]!, tool).join(' and ');
  return [mismatch(`The manifest and the page differ in the tool's ${parts}.`, tool.name)];
}

/** Returns a function that compares the manifest with the tools that one page offers. */
export function manifestMatcher(
  entries: ManifestEntry[],
): (path: string, offered: OfferedTool[]) => Finding[] {
  const listedFor = indexByPage(entries);
  const byName = new Map<string, ManifestEntry[]>();
  for (const entry of entries) addTo(byName, entry.name, entry);

  return (path, offered) => {
    const listedHere = listedFor(path);
    const entriesNamed = (name: string): ManifestEntry[] =>
      listedHere.has(name) ? [listedHere.get(name)!] : (byName.get(name) ?? []);
    const offeredNames = new Set(offered.map((tool) => tool.name));
    const missing = [...listedHere.values()].filter(
      (entry) => !entry.conditional && !offeredNames.has(entry.name),
    );
    return [
      ...offered.flatMap((tool) => compareTool(tool, entriesNamed(tool.name))),
      ...missing.map(({ name }) =>
        mismatch('The manifest lists the tool for this page, but the page does not offer it.', name),
      ),
    ];
  };
}
