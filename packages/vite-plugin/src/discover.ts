import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { escapePath, glob } from 'tinyglobby';
import type { ResolvedConfig } from 'vite';
import { fromRoot, slashed } from '../../site/src/paths.js';
import type { ToolFile } from './extract/contract.js';
import { mayDeclareTools } from './extract/may-declare-tools.js';
import type { Settings } from './options.js';

export const SCRIPT: RegExp = /(?<!\.d)\.m?[jt]sx?$/;

const NEVER_TOOLS = /(^|\/)(server|node_modules|__tests__|__mocks__)\/|\.(server|test|spec)\.[^/]+$/;

/** The project's own files that match `patterns`: nothing installed, built or copied as it is. */
export function findFiles(
  config: ResolvedConfig,
  patterns: string[],
  ignore: string[] = [],
): Promise<string[]> {
  const { root } = config;
  const folders = [...Object.values(config.environments).map(({ build }) => build.outDir), config.publicDir]
    .map((folder) => fromRoot(resolve(root, folder), root))
    // A folder that holds the root, as with `outDir: '..'`, holds the source too.
    .filter((folder) => /[^./]/.test(folder));
  return glob(
    patterns.map((pattern) => asGlob(pattern, root)),
    {
      cwd: root,
      absolute: true,
      ignore: [
        '**/node_modules/**',
        ...folders.map((folder) => `${escapePath(folder)}/**`),
        ...ignore.map((pattern) => asGlob(pattern, root)),
      ],
    },
  );
}

/** A pattern as people write it, from the root: with Windows separators, as a full path, or as `/src`. */
function asGlob(pattern: string, root: string): string {
  if (pattern.startsWith('!')) return `!${asGlob(pattern.slice(1), root)}`;
  const path = pattern.replace(/\\(?![()[\]{}])/g, '/');
  const top = /^\/?[^/]+\//.exec(root)?.[0] ?? root;
  return path.startsWith(top) ? posix.relative(root, path) : path.replace(/^\//, '');
}

/** The scripts that `patterns` match, less those that are excluded. */
export async function findScripts(
  config: ResolvedConfig,
  patterns: string[],
  settings: Settings,
): Promise<string[]> {
  const files = await findFiles(config, patterns, settings.exclude);
  return files.filter((file) => mayHoldTools(file, config.root));
}

export function mayHoldTools(file: string, root: string): boolean {
  return SCRIPT.test(file) && !NEVER_TOOLS.test(fromRoot(file, root));
}

/** Whether a file is in the `dist` or `coverage` of a package. Deeper down, as in `src/coverage`, those are source. */
function isOutput(file: string, root: string): boolean {
  const path = `/${fromRoot(file, root)}`;
  return [...path.matchAll(/\/(?=(dist|coverage)\/)/g)].some(
    ({ index }) => !index || existsSync(`${root}${path.slice(0, index)}/package.json`),
  );
}

export const isTagged = (file: string): boolean => mayDeclareTools(readFileSync(file, 'utf8'));

/** The files that have `@tool`, and those that may export an instance of a class in one. */
function withInstances(files: string[]): string[] {
  const found = new Set(files.filter(isTagged));
  const classes = new Set<string>();
  const learn = (text: string): void => {
    for (const [, name] of text.matchAll(/\bclass\s+([\w$]+)/g)) classes.add(name!);
  };
  for (const file of found) learn(readFileSync(file, 'utf8'));
  // A subclass in another file is a class with tools too.
  for (let known = 0; known < classes.size;) {
    known = classes.size;
    for (const file of files.filter((one) => !found.has(one))) {
      const text = readFileSync(file, 'utf8');
      const used = [...text.matchAll(/\b(?:new|extends)\s+(?:[\w$]+\.)?([\w$]+)|([\w$]+)\s+as\s/g)];
      if (!/\bexport\b/.test(text) || !used.some(([, name, renamed]) => classes.has(name ?? renamed!)))
        continue;
      found.add(file);
      learn(text);
    }
  }
  return [...found];
}

/** The files that are worth the compiler's time, in a stable order. */
export async function discover(config: ResolvedConfig, settings: Settings): Promise<ToolFile[]> {
  const [included, usecases] = await Promise.all([
    settings.include.length
      ? findScripts(config, settings.include, settings)
      : findScripts(config, ['**'], settings).then((files) =>
          files.filter((file) => !isOutput(file, config.root)),
        ),
    findScripts(config, settings.usecases, settings),
  ]);
  // Vite knows a module by its real path, and a link must not make one tool two.
  const real = (file: string): string =>
    config.resolve.preserveSymlinks ? file : slashed(realpathSync.native(file));
  const usecaseFiles = new Set(usecases.map(real));
  return [...new Set([...withInstances(included).map(real), ...usecaseFiles])]
    .filter((file) => mayHoldTools(file, config.root))
    .sort()
    .map((file) => ({ file, usecase: usecaseFiles.has(file) }));
}
