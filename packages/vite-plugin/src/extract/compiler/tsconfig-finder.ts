import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { API, CompilerOptions } from 'typescript/async';
import type { ExtractorOptions, Problem } from '../contract.js';
import { withForwardSlashes } from '../../../../site/src/paths.js';
import { getOrCreate } from '../../get-or-create.js';

/** One parsed tsconfig. A project without one gets an empty config whose `path` is empty. */
export interface Tsconfig {
  path: string;
  options: CompilerOptions;
  files: Set<string>;
  references: string[];
  problems: Problem[];
}

/**
 * Whether a compiler error means bad JSON or an unreadable file, after which `paths` may be missing. An
 * unknown option is not fatal, so a tsconfig for another TypeScript version works.
 */
const isFatal = (code: number): boolean => code < 2000 || [5012, 5083, 6053, 18000].includes(code);

/** Finds the tsconfig that governs each file, as an editor does. */
export class TsconfigFinder {
  /** The config files that were read. */
  readonly paths: Set<string> = new Set();
  readonly #api: API;
  readonly #options: ExtractorOptions;
  readonly #configs = new Map<string, Promise<Tsconfig>>();
  /** Maps a config that lists none of the project's files to a copy that lists them all. */
  readonly #withAllSources = new Map<Tsconfig, Tsconfig>();
  readonly #nearest = new Map<string, string>();

  constructor(api: API, options: ExtractorOptions) {
    this.#api = api;
    this.#options = options;
  }

  async configOf(file: string): Promise<Tsconfig> {
    const { tsconfig } = this.#options;
    const top = await this.#read(tsconfig ? withForwardSlashes(tsconfig) : this.#nearestTo(dirname(file)));
    const family = new Set([top]);
    for (const config of family) {
      if (config.files.has(file)) return config;
      for (const reference of config.references) family.add(await this.#read(reference));
    }
    // No config lists this file, as often happens with JavaScript, so it takes the config of its nearest
    // neighbours.
    const root = `${withForwardSlashes(this.#options.root)}/`;
    for (let folder = dirname(file); `${folder}/`.startsWith(root); folder = dirname(folder)) {
      const found = [...family].find(({ files }) =>
        [...files].some((other) => other.startsWith(`${folder}/`)),
      );
      if (found) return found;
      if (folder === dirname(folder)) break;
    }
    return getOrCreate(this.#withAllSources, top, () => ({
      ...top,
      files: new Set([...top.files, ...this.#sources()]),
    }));
  }

  #sources(): string[] {
    const ignore = ['**/node_modules/**', 'dist/**', 'public/**'];
    return globSync('**/*.{ts,mts,tsx,js,mjs}', { cwd: this.#options.root, absolute: true, ignore });
  }

  #nearestTo(folder: string): string {
    return getOrCreate(this.#nearest, folder, () => {
      const found = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find(existsSync);
      if (found) return withForwardSlashes(found);
      return dirname(folder) === folder ? '' : this.#nearestTo(dirname(folder));
    });
  }

  #read(path: string): Promise<Tsconfig> {
    return getOrCreate(this.#configs, path, async () => {
      const config: Tsconfig = { path, options: {}, files: new Set(), references: [], problems: [] };
      const fail = (message: string, file = path, line = 1, column = 1): void =>
        void config.problems.push({ file, line, column, severity: 'error', message });
      if (path) this.paths.add(path);
      if (!path || !existsSync(path)) {
        if (path)
          fail(
            'This tsconfig does not exist. Correct its path in the "references" of the tsconfig that lists it.',
          );

        return config;
      }

      const [{ options, fileNames, projectReferences = [], errors }, json] = await Promise.all([
        this.#api.parseConfigFile(path),
        this.#api.readConfigFile(path),
      ]);
      for (const { code, text, fileName, startPosition: at } of json.error ? [json.error] : errors) {
        if (isFatal(code))
          fail(
            `${text} Menupan needs this tsconfig to find the tools' types. Fix the error in it.`,
            fileName,
            (at?.line ?? 0) + 1,
            (at?.character ?? 0) + 1,
          );
      }
      await this.#recordExtended(path, json.config);
      return {
        ...config,
        options,
        files: new Set(fileNames),
        references: projectReferences.map((one) =>
          one.path.endsWith('.json') ? one.path : `${one.path}/tsconfig.json`,
        ),
      };
    });
  }

  /** Adds the project's files that a config extends to `paths`, so that they are watched too. */
  async #recordExtended(path: string, json: unknown): Promise<void> {
    for (const base of [(json as { extends?: string | string[] } | undefined)?.extends ?? []].flat()) {
      const file = withForwardSlashes(resolve(dirname(path), base.endsWith('.json') ? base : `${base}.json`));
      if (!base.startsWith('.') || this.paths.has(file)) continue;
      this.paths.add(file);
      if (existsSync(file)) await this.#recordExtended(file, (await this.#api.readConfigFile(file)).config);
    }
  }
}

/** Whether a file declares types that apply without being imported, so the compiler must always load it. */
export function isAmbient(file: string): boolean {
  if (/\.d\.[cm]?ts$/.test(file)) return true;
  if (!/\.[cm]?tsx?$/.test(file) || !existsSync(file)) return false;
  const text = readFileSync(file, 'utf8');
  // Outside a module, an interface is global, and merges with any other of its name.
  const hasGlobalInterface = /\binterface\s/.test(text) && !/^\s*(import|export)\b/m.test(text);
  return hasGlobalInterface || /(^|;)\s*declare\s+(global|module)\b/m.test(text);
}
