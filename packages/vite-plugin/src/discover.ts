import { readFileSync, realpathSync } from 'node:fs';
import { posix, relative, resolve, sep } from 'node:path';
import { escapePath, glob } from 'tinyglobby';
import type { ResolvedConfig } from 'vite';
import type { ToolFile } from './extract/contract.js';
import { mayDeclareTools } from './extract/index.js';
import type { Settings } from './options.js';

export const SCRIPT: RegExp = /(?<!\.d)\.m?[jt]sx?$/;

const NEVER_TOOLS = /(^|\/)server\/|\.(server|test|spec)\.[^/]+$/;

export const slashed = (path: string): string => path.replaceAll(sep, posix.sep);

/** The project's own files that match `patterns`: nothing installed, built or copied as it is. */
export function findFiles(config: ResolvedConfig, patterns: string[], ignore: string[] = []): Promise<string[]> {
  const folders = [config.build.outDir, config.publicDir]
    .map((folder) => slashed(relative(config.root, resolve(config.root, folder))))
    // A folder that holds the root, as with `outDir: '..'`, holds the source too.
    .filter((folder) => /[^./]/.test(folder));
  // Windows paths come with backslashes, which a glob would read as escapes.
  const asGlob = (pattern: string): string => pattern.replace(/\\(?![()[\]{}])/g, '/');
  return glob(patterns.map(asGlob), {
    cwd: config.root,
    absolute: true,
    ignore: ['**/node_modules/**', ...folders.map((folder) => `${escapePath(folder)}/**`), ...ignore.map(asGlob)],
  });
}

/** The files that are worth the compiler's time, in a stable order. */
export async function discover(config: ResolvedConfig, settings: Settings): Promise<ToolFile[]> {
  const scripts = async (patterns: string[]): Promise<string[]> =>
    (await findFiles(config, patterns, settings.exclude))
      .filter((file) => SCRIPT.test(file))
      .filter((file) => !NEVER_TOOLS.test(slashed(relative(config.root, file))));
  const [included, usecases] = await Promise.all([
    scripts(settings.include.length ? settings.include : ['**/*.{ts,tsx,mts,js,jsx,mjs}']),
    scripts(settings.usecases),
  ]);
  // Vite knows a module by its real path, and a link must not make one tool two.
  const real = (file: string): string =>
    config.resolve.preserveSymlinks ? file : slashed(realpathSync.native(file));
  const tagged = included.filter((file) => mayDeclareTools(readFileSync(file, 'utf8')));
  const usecaseFiles = new Set(usecases.map(real));
  return [...new Set([...tagged.map(real), ...usecaseFiles])]
    .sort()
    .map((file) => ({ file, usecase: usecaseFiles.has(file) }));
}
