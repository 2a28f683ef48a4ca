import * as v from 'valibot';
import { TOOL_NAME } from '../../../runtime/src/descriptor.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import type { AnyManifest } from '../manifest-match.js';

/** A tool that the manifest promises, with the pages that can be opened for it. */
export interface PromisedTool extends Descriptor {
  pages: URL[];
  conditional: boolean;
}

/** A path with `*` or `:name` stands for many pages, and is the address of none. */
const PATTERN = /\*|\/:/;

const Title = v.fallback(v.optional(v.string()), undefined);

/** The manifest's tools. A page on another origin than `origin` is left out, as is a tool with no other page. */
export function promisedTools({ tools }: AnyManifest, origin: string): PromisedTool[] {
  const addressOf = (page: string): URL[] => {
    const url = URL.canParse(page, origin) ? new URL(page, origin) : undefined;
    // A `blob:` address has an origin too, so the start of the whole address is compared.
    return url?.href.startsWith(`${origin}/`) && !PATTERN.test(url.pathname) ? [url] : [];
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
        }) as PromisedTool,
    )
    .filter(({ name, pages }) => TOOL_NAME.test(name) && pages.length);
}
