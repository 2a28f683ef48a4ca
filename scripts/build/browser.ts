// The drop-in script and its chunks.
import { dirname, resolve } from 'node:path';
import { build, type ChunkingContext, type Plugin } from 'rolldown';
import { licenses } from '../licenses.js';

const elements = (path: string): string => resolve(`dist/elements/src/${path}.js`);
const runtime = (path: string): string => resolve(`dist/runtime/src/${path}.js`);

/**
 * What loads together goes in one file, as each file costs a round trip and is compressed on its own.
 * A stage holds its modules and all that they import, except what an earlier stage holds.
 */
const STAGES: [name: string, modules: string[]][] = [
  ['webmcp', [elements('drop-in')]],
  ['elements', [elements('index')]],
  ['call', [runtime('call/pipeline'), elements('sources/index')]],
  ['site', ['site/index', 'page/passages', 'page/site-rules'].map(elements)],
];

const ENTRY = '\0stage:';
const LATER_STAGES = STAGES.slice(1);

/** Has `import()` of a stage's module load an entry that exports them all, so that it needs no helper chunk. */
const stageEntries: Plugin = {
  name: 'menupan:stage-entries',
  resolveId(source, importer, { kind }) {
    if (source.startsWith(ENTRY)) return source;
    const id = kind === 'dynamic-import' && resolve(dirname(importer!), source);
    const stage = id && LATER_STAGES.find(([, modules]) => modules.includes(id));
    return stage ? ENTRY + stage[0] : null;
  },
  load: (id) =>
    LATER_STAGES.find(([name]) => id === ENTRY + name)?.[1]
      .map((module) => `export * from ${JSON.stringify(module)};`)
      .join('\n'),
};

const stageByModule = new Map<string, string>();

function stageOf(module: string, graph: ChunkingContext): string | null {
  if (module.startsWith(ENTRY)) return module.slice(ENTRY.length);
  const assign = (id: string, stage: string): void => {
    if (stageByModule.has(id)) return;
    stageByModule.set(id, stage);
    for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) assign(imported, stage);
  };
  for (const [stage, modules] of STAGES) for (const id of modules) assign(id, stage);
  return stageByModule.get(module) ?? null;
}

const HASHED = '[name]-[hash:6].js';

await build({
  input: {
    webmcp: elements('drop-in'),
    ...Object.fromEntries(LATER_STAGES.map(([name]) => [name, ENTRY + name])),
  },
  platform: 'browser',
  preserveEntrySignatures: 'allow-extension',
  plugins: [stageEntries, licenses()],
  output: {
    dir: 'dist/browser',
    minify: true,
    comments: false,
    entryFileNames: ({ name }) => (name === 'webmcp' ? '[name].js' : HASHED),
    chunkFileNames: HASHED,
    generatedCode: { symbols: false },
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ debugName: 'stages', name: stageOf }],
    },
  },
});
