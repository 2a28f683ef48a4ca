import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { escapePath, glob } from 'tinyglobby';
import type { ResolvedConfig } from 'vite';
import { fromRoot, withForwardSlashes } from '../../site/src/paths.js';
import type { ToolFile } from './extract/contract.js';
import { resemblesToolTag } from './extract/comments/tag-names.js';
import type { Settings } from './options.js';

/** Matches a JavaScript or TypeScript module, but not a declaration file. */
export const SCRIPT: RegExp = /(?<!\.d)\.m?[jt]sx?$/;

const NEVER_TOOLS = /(^|\/)(server|node_modules|__tests__|__mocks__)\/|\.(server|test|spec)\.[^/]+$/;

/** Finds the project's own files that match `patterns`, outside `node_modules`, `outDir` and `publicDir`. */
export function findFiles(
  config: ResolvedConfig,
  patterns: string[],
  ignore: string[] = [],
): Promise<string[]> {
  const { root } = config;
  const folders = [...Object.values(config.environments).map(({ build }) => build.outDir), config.publicDir]
    .map((folder) => fromRoot(resolve(root, folder), root))
    // A folder that contains the root, as with `outDir: '..'`, contains the source too and cannot be ignored.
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

/**
 * Makes a pattern relative to the root. People also write it with backslashes, as a full path, or as `/src`.
 */
function asGlob(pattern: string, root: string): string {
  if (pattern.startsWith('!')) return `!${asGlob(pattern.slice(1), root)}`;
  const path = pattern.replace(/\\(?![()[\]{}])/g, '/');
  const top = /^\/?[^/]+\//.exec(root)?.[0] ?? root;
  return path.startsWith(top) ? posix.relative(root, path) : path.replace(/^\//, '');
}

/** Finds the browser scripts that `patterns` match and the `exclude` option does not. */
export async function findScripts(
  config: ResolvedConfig,
  patterns: string[],
  settings: Settings,
): Promise<string[]> {
  const files = await findFiles(config, patterns, settings.exclude);
  return files.filter((file) => isBrowserScript(file, config.root));
}

/**
 * Whether a file is a script that may be sent to browsers. Server code, tests and packages never declare
 * tools.
 */
export function isBrowserScript(file: string, root: string): boolean {
  return SCRIPT.test(file) && !NEVER_TOOLS.test(fromRoot(file, root));
}

/**
 * Whether a file is in a package's `dist` or `coverage` folder. A deeper one, such as `src/coverage`, is
 * source.
 */
function isGeneratedOutput(file: string, root: string): boolean {
  const path = `/${fromRoot(file, root)}`;
  return [...path.matchAll(/\/(?=(dist|coverage)\/)/g)].some(
    ({ index }) => !index || existsSync(`${root}${path.slice(0, index)}/package.json`),
  );
}

/**
 * Whether source text has `@tool` or a misspelling of it. This test needs no compiler, and may say yes
 * wrongly.
 */
export function mentionsToolTag(sourceText: string): boolean {
  for (const [, word] of sourceText.matchAll(/[\s*/]@(t[a-z]{2,4})(?![\w/-])/gi)) {
    if (resemblesToolTag(word!)) return true;
  }
  return false;
}

export const fileMentionsToolTag = (file: string): boolean => mentionsToolTag(readFileSync(file, 'utf8'));

/** Keeps the files that have `@tool`, and those that may export an instance of a class from such a file. */
function filesWithToolsOrInstances(files: string[]): string[] {
  const found = new Set(files.filter(fileMentionsToolTag));
  const classes = new Set<string>();
  const addClassesIn = (text: string): void => {
    for (const [, name] of text.matchAll(/\bclass\s+([\w$]+)/g)) classes.add(name!);
  };
  for (const file of found) addClassesIn(readFileSync(file, 'utf8'));
  // A subclass in another file inherits the tools, so the search repeats until it finds no new class.
  for (let known = 0; known < classes.size;) {
    known = classes.size;
    for (const file of files.filter((one) => !found.has(one))) {
      const text = readFileSync(file, 'utf8');
      const used = [...text.matchAll(/\b(?:new|extends)\s+(?:[\w$]+\.)?([\w$]+)|([\w$]+)\s+as\s/g)];
      if (!/\bexport\b/.test(text) || !used.some(([, name, renamed]) => classes.has(name ?? renamed!)))
        continue;
      found.add(file);
      addClassesIn(text);
    }
  }
  return [...found];
}

/** Finds the files that the compiler must read for tools, in a stable order. */
export async function discoverToolFiles(config: ResolvedConfig, settings: Settings): Promise<ToolFile[]> {
  const [included, usecases] = await Promise.all([
    settings.include.length
      ? findScripts(config, settings.include, settings)
      : findScripts(config, ['**'], settings).then((files) =>
          files.filter((file) => !isGeneratedOutput(file, config.root)),
        ),
    findScripts(config, settings.usecases, settings),
  ]);
  // Vite knows a module by its real path, and a symbolic link must not turn one tool into two.
  const real = (file: string): string =>
    config.resolve.preserveSymlinks ? file : withForwardSlashes(realpathSync.native(file));
  const usecaseFiles = new Set(usecases.map(real));
  return [...new Set([...filesWithToolsOrInstances(included).map(real), ...usecaseFiles])]
    .filter((file) => isBrowserScript(file, config.root))
    .sort()
    .map((file) => ({ file, usecase: usecaseFiles.has(file) }));
}
