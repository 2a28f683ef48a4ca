// Decides which tools an MCP client is offered, from the open page and the site's manifest.
import { isDeepStrictEqual } from 'node:util';
import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import { OUTCOME_TOOL } from '../../../runtime/src/pending.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { toolNamed } from '../session/tab.js';
import type { PageTool } from '../session/agent/transport.js';
import { clientNames, describeForClient } from './descriptors.js';
import type { ToolInManifest } from './manifest-tools.js';

/**
 * The name of the only tool that the server adds. If the site has a tool of this name, the site's is used.
 */
export const OPEN_PAGE = 'open_page';

export interface CatalogEntry {
  /** The tool as it is listed to the client. */
  listed: McpTool;
  /** The tool as the site describes it. */
  tool: Descriptor;
  /** Present if the open page offers the tool. */
  onPage?: PageTool;
  /** The manifest's entries of that name. */
  inManifest: ToolInManifest[];
}

/** The entries in alphabetical order, keyed by the name that the client knows. */
export type Catalog = Map<string, CatalogEntry>;

/**
 * Whether it matters which of a tool's pages is open, as for the comment form on every post of a blog. It
 * does not matter for a read-only tool, or for a typed function (known by its `outputSchema`), which is the
 * same everywhere.
 */
export function dependsOnPage(inManifest: ToolInManifest[]): boolean {
  const isTypedFunction = inManifest.length === 1 && inManifest[0]!.outputSchema;
  const writes = inManifest.some((entry) => !entry.annotations?.readOnlyHint);
  return writes && !isTypedFunction && inManifest.flatMap((entry) => entry.pages).length > 1;
}

/** Some browsers drop a tool's `outputSchema`, which the manifest still has. */
function withOutputSchema(onPage: PageTool, inManifest: ToolInManifest[]): Descriptor {
  const isSame = (entry: ToolInManifest): boolean =>
    entry.description === onPage.description && isDeepStrictEqual(entry.inputSchema, onPage.inputSchema);
  return { ...onPage, outputSchema: onPage.outputSchema ?? inManifest.find(isSame)?.outputSchema };
}

export function buildCatalog(pageTools: PageTool[], manifest: Map<string, ToolInManifest[]>): Catalog {
  // Each call follows `pending` by itself, so the agent has no use for the tool that reads an outcome.
  const offered = pageTools.filter(({ name }) => name !== OUTCOME_TOOL);
  const names = [...new Set([...offered.map(({ name }) => name), ...manifest.keys()])].sort();
  return new Map(
    [...clientNames(names)].map(([name, clientName]) => {
      const [onPage, inManifest] = [toolNamed(offered, name), manifest.get(name) ?? []];
      const tool = onPage ? withOutputSchema(onPage, inManifest) : inManifest[0]!;
      return [clientName, { listed: describeForClient(clientName, tool), tool, onPage, inManifest }];
    }),
  );
}

/**
 * Describes the server's own tool, which lets an agent return to the start page or open a page of the
 * manifest.
 */
export function openPageTool(start: URL): McpTool {
  return {
    name: OPEN_PAGE,
    description: `Open the start page, ${start.pathname}${start.search}${start.hash}, or a page that a reply tells you to open.`,
    inputSchema: { type: 'object', properties: { url: { type: 'string' } }, required: ['url'] },
  };
}
