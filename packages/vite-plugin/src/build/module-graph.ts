import type { Rollup } from 'vite';
import { fromRoot } from '../../../site/src/paths.js';
import { GENERATED_ID } from '../generate/ids.js';

export type ModuleGraph = Pick<Rollup.PluginContext, 'getModuleInfo'>;

/** Maps each module to the module through which it was first reached. */
export type ImporterMap = Map<string, string | undefined>;

export const isInstalled = (id: string): boolean => id.includes('/node_modules/');

/** Finds every module that `starts` import, directly or not, nearest first. */
export function reachableFrom(
  graph: ModuleGraph,
  starts: string[],
  withDynamicImports: boolean,
): ImporterMap {
  const importers: ImporterMap = new Map(starts.map((id) => [id, undefined]));
  for (const id of importers.keys()) {
    const info = GENERATED_ID.test(id) ? null : graph.getModuleInfo(id);
    // A package's dynamic imports are skipped, because packages use them for code that only some platforms
    // run.
    const lazy = withDynamicImports && !isInstalled(id) ? (info?.dynamicallyImportedIds ?? []) : [];
    for (const next of [...(info?.importedIds ?? []), ...lazy])
      if (!importers.has(next)) importers.set(next, id);
  }
  return importers;
}

/** Formats the imports that lead to the module `last`, as in `a.ts → b.ts`. */
export function importChainTo(last: string, importers: ImporterMap, root: string): string {
  const files = [];
  for (let id: string | undefined = last; id; id = importers.get(id)) files.unshift(fromRoot(id, root));
  return files.join(' → ');
}

/**
 * Caches a computation by file, because many tools share a file and its imports need to be walked only once.
 */
export function oncePerFile<T>(compute: (file: string) => T): (file: string) => T {
  const known = new Map<string, T>();
  return (file) => (known.has(file) ? known : known.set(file, compute(file))).get(file) as T;
}
