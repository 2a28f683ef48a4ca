// The browser and the build both use this file to read a `<webmcp-site>` and to list its tools.
import type { Descriptor, JsonSchema } from '../../../runtime/src/types.js';
import { attr, type MarkupElement } from './dom.js';
import { MarkupFault } from './fault.js';
import { READING_INPUT } from './sources.js';
import { selectorIn } from './targets.js';

export interface SiteSettings {
  /** The selector of what is read on each page. */
  content: string | null;
  /** The paths that agents may read and open. Without them, the whole origin is allowed. */
  paths?: string[];
  /** The address of a Pagefind bundle. */
  search?: string;
}

/** Reads the element's attributes. Throws a `MarkupFault` if one is wrong. */
export function readSiteSettings(element: MarkupElement): SiteSettings {
  const paths = attr(element, 'paths')
    ?.trim()
    .split(/[\s,]+/);
  const search = attr(element, 'search')?.trim();
  if (paths?.some((path) => !/^\/[^?#]*$/.test(path))) throw new MarkupFault('paths', element, 'paths');
  if (search === '') throw new MarkupFault('search', element, 'search');
  return { content: selectorIn(element, 'content'), paths, search };
}

const READS = { readOnlyHint: true, untrustedContentHint: true };

const taking = (name: string): JsonSchema => ({
  type: 'object',
  properties: { [name]: { type: 'string', description: name === 'url' ? 'A link' : 'A few keywords' } },
  required: [name],
  additionalProperties: false,
});

export function siteTools({ search }: SiteSettings): Descriptor[] {
  const url = { type: 'string', description: 'A link. Its #fragment picks a section' };
  const tools: Descriptor[] = [
    {
      name: 'read_page',
      description: 'Read this page, or another of the site without going there.',
      inputSchema: { ...READING_INPUT, properties: { url, ...READING_INPUT.properties } },
      annotations: READS,
    },
    {
      name: 'open_page',
      description: 'Take the person to a page of the site, to use its tools.',
      inputSchema: taking('url'),
      annotations: {},
    },
    {
      name: 'search_site',
      description: 'Search all pages of the site. Gives links and excerpts.',
      inputSchema: taking('query'),
      annotations: READS,
    },
  ];
  return search ? tools : tools.slice(0, 2);
}
