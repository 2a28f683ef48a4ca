import * as v from 'valibot';
import { TOOL_NAME } from '../../../runtime/src/descriptor.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { type AnyManifest, isPagePattern } from '../manifest-match.js';

/** A tool that the manifest lists, with the pages that the server can open to reach it. */
export interface ToolInManifest extends Descriptor {
  pages: URL[];
  conditional: boolean;
}

const Title = v.fallback(v.optional(v.string()), undefined);

/**
 * The manifest's tools that have a page to open. Patterns, and pages outside `origin`, do not count as such
 * pages.
 */
export function toolsInManifest({ tools }: AnyManifest, origin: string): ToolInManifest[] {
  const addressOf = (page: string): URL[] => {
    const url = URL.canParse(page, origin) ? new URL(page, origin) : undefined;
    // A `blob:` address has an origin too, so the start of the whole address is compared.
    return url?.href.startsWith(`${origin}/`) && !isPagePattern(url.pathname) ? [url] : [];
  };
  return tools
    .map(
      (entry) =>
        ({
          name: entry.name,
          title: v.parse(Title, entry.title),
          description: entry.description ?? '',
          inputSchema: entry.inputSchema,
          outputSchema: entry.outputSchema,
          annotations: entry.annotations,
          pages: entry.pages?.flatMap(addressOf) ?? [],
          conditional: entry.conditional === true,
        }) as ToolInManifest,
    )
    .filter(({ name, pages }) => TOOL_NAME.test(name) && pages.length);
}
