import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { addTo } from '../../elements/src/markup/dom.js';
import type { Finding } from '../../runtime/src/checks/index.js';
import { pageKey } from '../../runtime/src/typed/pages.js';
import type { Descriptor } from '../../runtime/src/types.js';

/** The least that any site's manifest has, as no standard defines one. */
const Shape = v.pipe(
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
export type AnyManifest = v.InferOutput<typeof Shape>;
export type ManifestEntry = AnyManifest['tools'][number];

export interface OfferedTool extends Descriptor {
  /** Its schema follows the page's state, so only its name and description are compared. */
  isHtml: boolean;
  /** False where a manifest may rightly leave it out. */
  belongs: boolean;
}

export const mismatch = (message: string, tool?: string): Finding => ({
  code: 'manifest-mismatch',
  tool,
  message,
  fix: 'Build the site again or run "menupan manifest", and deploy .well-known together with the pages.',
});

export const NOT_A_MANIFEST: Finding = mismatch('The manifest is not JSON with a list of tools.');

export function parseManifest(bytes: Uint8Array): AnyManifest | undefined {
  const parsed = v.safeParse(Shape, new TextDecoder().decode(bytes));
  return parsed.success ? parsed.output : undefined;
}

/** Another site's manifest may list whole addresses. */
function keyOf(address: string): string {
  return pageKey(
    URL.canParse(address, 'http://localhost') ? new URL(address, 'http://localhost').pathname : address,
  );
}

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

/** Gives a function that compares the manifest with the tools that one page offers. */
export function manifestMatcher(
  entries: ManifestEntry[],
): (path: string, offered: OfferedTool[]) => Finding[] {
  const byName = new Map<string, ManifestEntry[]>();
  const byPage = new Map<string, ManifestEntry[]>();
  for (const entry of entries) {
    addTo(byName, entry.name, entry);
    for (const page of new Set(entry.pages?.map(keyOf))) addTo(byPage, page, entry);
  }
  return (path, offered) => {
    const promised = new Map(byPage.get(keyOf(path))?.map((entry) => [entry.name, entry]));
    const findings: Finding[] = [];
    for (const tool of offered) {
      const candidates = promised.has(tool.name) ? [promised.get(tool.name)!] : (byName.get(tool.name) ?? []);
      const gaps = candidates.map((entry) => differences(entry, tool));
      if (!candidates.length) {
        if (tool.belongs)
          findings.push(mismatch('The page offers the tool, and the manifest lacks it.', tool.name));
      } else if (gaps.every((parts) => parts.length)) {
        findings.push(
          mismatch(`The manifest and the page differ in the tool's ${gaps[0]!.join(' and ')}.`, tool.name),
        );
      }
    }
    const names = new Set(offered.map((tool) => tool.name));
    for (const { name, conditional } of promised.values()) {
      if (conditional || names.has(name)) continue;
      findings.push(mismatch('The manifest lists the tool for this page, which does not offer it.', name));
    }
    return findings;
  };
}
