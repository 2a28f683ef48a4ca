// Which tools a client is offered, given the page that is open and the site's manifest.
import { isDeepStrictEqual } from 'node:util';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { OUTCOME_TOOL } from '../../../runtime/src/pending.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { toolNamed } from '../session/tab.js';
import type { PageTool } from '../session/agent/transport.js';
import { clientNames, describeForClient } from './descriptors.js';
import type { PromisedTool } from './manifest-tools.js';

/** The server's one tool of its own. A site's tool of that name takes its place. */
export const OPEN_PAGE = 'open_page';

export interface CatalogEntry {
  /** What the client is told. */
  listed: Tool;
  /** The site's own description. */
  tool: Descriptor;
  /** Set if the open page offers the tool. */
  live?: PageTool;
  /** The manifest's entries of that name. */
  promised: PromisedTool[];
}

/** By the name that the client knows, in alphabetical order. */
export type Catalog = Map<string, CatalogEntry>;

/**
 * Whether a tool's pages may each act on something else, as a comment form on every post does. A typed function,
 * which alone has an `outputSchema`, is the same code on each of its pages.
 */
export function dependsOnPage(promised: PromisedTool[]): boolean {
  const isAnywhere = promised.length === 1 && promised[0]!.outputSchema;
  const writes = promised.some((entry) => !entry.annotations?.readOnlyHint);
  return writes && !isAnywhere && promised.flatMap((entry) => entry.pages).length > 1;
}

/** Some browsers drop a tool's `outputSchema`, which the manifest still has. */
function withOutputSchema(live: PageTool, promised: PromisedTool[]): Descriptor {
  const isSame = (entry: PromisedTool): boolean =>
    entry.description === live.description && isDeepStrictEqual(entry.inputSchema, live.inputSchema);
  return { ...live, outputSchema: live.outputSchema ?? promised.find(isSame)?.outputSchema };
}

export function buildCatalog(pageTools: PageTool[], manifest: Map<string, PromisedTool[]>): Catalog {
  // Each call follows `pending` by itself, so the agent has no use for the tool that reads an outcome.
  const offered = pageTools.filter(({ name }) => name !== OUTCOME_TOOL);
  const names = [...new Set([...offered.map(({ name }) => name), ...manifest.keys()])].sort();
  return new Map(
    [...clientNames(names)].map(([name, clientName]) => {
      const [live, promised] = [toolNamed(offered, name), manifest.get(name) ?? []];
      const tool = live ? withOutputSchema(live, promised) : promised[0]!;
      return [clientName, { listed: describeForClient(clientName, tool), tool, live, promised }];
    }),
  );
}

/** The way back to the start page, and to the manifest's pages, for a site that offers none. */
export function openPageTool(start: URL): Tool {
  return {
    name: OPEN_PAGE,
    description: `Open the start page, ${start.pathname}${start.search}${start.hash}, or a page that a reply tells you to open.`,
    inputSchema: { type: 'object', properties: { url: { type: 'string' } }, required: ['url'] },
  };
}
