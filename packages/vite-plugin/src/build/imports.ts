import type { Rollup } from 'vite';
import { fromRoot } from '../../../site/src/paths.js';
import { GENERATED_ID } from '../generate/ids.js';

export type Graph = Pick<Rollup.PluginContext, 'getModuleInfo'>;

/** Modules, each with the one that imports it. */
export type Reached = Map<string, string | undefined>;

export const installed = (id: string): boolean => id.includes('/node_modules/');

/** Every module that `starts` lead to, nearest first. */
export function reach(graph: Graph, starts: string[], dynamic: boolean): Reached {
  const importers: Reached = new Map(starts.map((id) => [id, undefined]));
  for (const id of importers.keys()) {
    const info = GENERATED_ID.test(id) ? null : graph.getModuleInfo(id);
    // A package guards its dynamic imports of what only some platforms have.
    const lazy = dynamic && !installed(id) ? (info?.dynamicallyImportedIds ?? []) : [];
    for (const next of [...(info?.importedIds ?? []), ...lazy])
      if (!importers.has(next)) importers.set(next, id);
  }
  return importers;
}

export function routeTo(last: string, importers: Reached, root: string): string {
  const files = [];
  for (let id: string | undefined = last; id; id = importers.get(id)) files.unshift(fromRoot(id, root));
  return files.join(' → ');
}

/** Many tools share a file, whose imports need walking once. */
export function oncePerFile<T>(compute: (file: string) => T): (file: string) => T {
  const known = new Map<string, T>();
  return (file) => (known.has(file) ? known : known.set(file, compute(file))).get(file) as T;
}
