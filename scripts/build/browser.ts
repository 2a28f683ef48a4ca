// The drop-in script and its chunks.
import { resolve } from 'node:path';
import { build, type ChunkingContext } from 'rolldown';
import { licenses } from '../licenses.js';

const elements = (path: string): string => resolve(`dist/elements/src/${path}.js`);
const runtime = (path: string): string => resolve(`dist/runtime/src/${path}.js`);

/**
 * What loads together goes in one file, as each file is compressed on its own.
 * A stage holds its modules and all that they import, except what an earlier stage holds.
 */
const STAGES: [name: string, modules: string[]][] = [
  ['webmcp', [elements('drop-in')]],
  ['elements', [elements('drop-in-start')]],
  ['call', [runtime('call/pipeline'), elements('sources/handler'), elements('form/refuse-input')]],
  ['dialog', [runtime('consent/ask')]],
  ['forms', [elements('sources/form'), elements('outcome/readers')]],
];

const stageByModule = new Map<string, string>();

function stageOf(module: string, graph: ChunkingContext): string | null {
  const assign = (id: string, stage: string): void => {
    if (stageByModule.has(id)) return;
    stageByModule.set(id, stage);
    for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) assign(imported, stage);
  };
  for (const [stage, modules] of STAGES) for (const id of modules) assign(id, stage);
  return stageByModule.get(module) ?? null;
}

const HASHED = '[name]-[hash:6].js';
const output = { dir: 'dist/browser', minify: true, comments: false };

// Built apart, as its CommonJS tables would put their helpers in what every page loads.
await build({
  input: elements('form/legacy-encoding'),
  platform: 'browser',
  plugins: [licenses()],
  output,
});

await build({
  // As an entry, the second needs no helper chunk to be imported.
  input: { webmcp: elements('drop-in'), elements: elements('drop-in-start') },
  platform: 'browser',
  preserveEntrySignatures: 'allow-extension',
  resolve: { alias: { '@lit/reactive-element': elements('drop-in-base') } },
  plugins: [licenses()],
  external: './legacy-encoding.js',
  makeAbsoluteExternalsRelative: false,
  output: {
    ...output,
    entryFileNames: ({ name }) => (name === 'webmcp' ? '[name].js' : HASHED),
    chunkFileNames: HASHED,
    generatedCode: { symbols: false },
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ debugName: 'stages', name: stageOf }],
    },
  },
});
