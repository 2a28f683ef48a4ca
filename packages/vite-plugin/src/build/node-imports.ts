import { builtinModules } from 'node:module';
import type { Plugin } from 'vite';
import type { ReportedProblem } from '../../../site/src/problems.js';
import type { TypedTool } from '../extract/contract.js';
import { filesLoadedBy } from '../extract/call-needs.js';
import { type ModuleGraph, isInstalled, oncePerFile, reachableFrom, importChainTo } from './module-graph.js';

/**
 * Maps each module to its imports of Node's built-in modules. `stub` is the id that Vite resolved the import
 * to: an empty module, or the external name. An import that an alias or a polyfill replaces is not listed.
 */
export type NodeImports = Map<string, { source: string; stub: string }[]>;

/** Returns a `resolveId` hook that fills `found` as the bundler resolves imports. */
export function recordNodeImports(found: NodeImports): Plugin['resolveId'] {
  return {
    order: 'pre',
    filter: { id: new RegExp(`^(node:.*|${builtinModules.join('|')})$`) },
    async handler(source, importer, options) {
      // A package's `browser` field may switch a bare `fs` off on purpose.
      if (!importer || (isInstalled(importer) && !source.startsWith('node:'))) return null;
      const resolved = await this.resolve(source, importer, { ...options, skipSelf: true });
      if (resolved && (resolved.external || resolved.id.includes('__vite-browser-external')))
        found.set(importer, [...(found.get(importer) ?? []), { source, stub: resolved.id }]);
      return resolved;
    },
  };
}

/** Reports each tool whose imports lead to a Node module, because its call would fail in the browser. */
export function nodeImportProblems(
  graph: ModuleGraph,
  tools: TypedTool[],
  found: NodeImports,
  root: string,
): ReportedProblem[] {
  if (!found.size) return [];
  const chainToNode = oncePerFile((file) => {
    const importers = reachableFrom(graph, [file], true);
    for (const id of importers.keys()) {
      const used = found
        .get(id)
        ?.find(({ stub }) => !isInstalled(id) || graph.getModuleInfo(id)?.importedIds.includes(stub));
      if (used) return `${importChainTo(id, importers, root)} → ${used.source}`;
    }
    return undefined;
  });
  return tools.flatMap((tool) => {
    const chain = filesLoadedBy(tool).map(chainToNode).find(Boolean);
    const message = `${tool.name}: tools run in the browser, but this one imports a Node module: ${chain}.
Call that code over HTTP, move the tool and its schemas to files that do not import it, or remove @tool.`;
    return chain ? { ...tool, severity: 'error', message } : [];
  });
}
