import { builtinModules } from 'node:module';
import type { Plugin } from 'vite';
import type { ReportedProblem } from '../../../site/src/faults.js';
import type { TypedTool } from '../extract/contract.js';
import { filesOf } from '../extract/references.js';
import { type Graph, installed, oncePerFile, reach, routeTo } from './imports.js';

/** By importer, the imports of Node's modules that nothing stands in for, each with Vite's empty stub. */
export type NodeImports = Map<string, { source: string; stub: string }[]>;

export function recordNodeImports(found: NodeImports): Plugin['resolveId'] {
  return {
    order: 'pre',
    filter: { id: new RegExp(`^(node:.*|${builtinModules.join('|')})$`) },
    async handler(source, importer, options) {
      // A package's `browser` field may switch a bare `fs` off on purpose.
      if (!importer || (installed(importer) && !source.startsWith('node:'))) return null;
      const resolved = await this.resolve(source, importer, { ...options, skipSelf: true });
      if (resolved && (resolved.external || resolved.id.includes('__vite-browser-external')))
        found.set(importer, [...(found.get(importer) ?? []), { source, stub: resolved.id }]);
      return resolved;
    },
  };
}

export function nodeFaults(
  graph: Graph,
  tools: TypedTool[],
  found: NodeImports,
  root: string,
): ReportedProblem[] {
  if (!found.size) return [];
  const routeOf = oncePerFile((file) => {
    const importers = reach(graph, [file], true);
    for (const id of importers.keys()) {
      const used = found
        .get(id)
        ?.find(({ stub }) => !installed(id) || graph.getModuleInfo(id)?.importedIds.includes(stub));
      if (used) return `${routeTo(id, importers, root)} → ${used.source}`;
    }
    return undefined;
  });
  return tools.flatMap((tool) => {
    const route = filesOf(tool).map(routeOf).find(Boolean);
    const message = `${tool.name}: its imports reach a module of Node's, and tools run in the browser: ${route}.
Call that code over HTTP, move the tool and its schemas to files that do not import it, or remove @tool.`;
    return route ? { ...tool, severity: 'error', message } : [];
  });
}
