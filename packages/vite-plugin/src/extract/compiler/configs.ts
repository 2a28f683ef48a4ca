import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { API, CompilerOptions } from 'typescript/async';
import type { ExtractorOptions, Problem } from '../contract.js';
import { remember, withSlashes } from './source.js';

/** One tsconfig, or the stand-in for a project that has none. */
export interface Tsconfig {
  path: string;
  options: CompilerOptions;
  files: Set<string>;
  references: string[];
  problems: Problem[];
}

/** Faults after which `paths` may be missing: bad JSON, or a file that cannot be read. Unknown options are none. */
const isFatal = (code: number): boolean => code < 2000 || [5012, 5083, 6053, 18000].includes(code);

/** Finds the tsconfig that governs each file, as an editor does. */
export class Configs {
  /** The config files that were read. */
  readonly paths: Set<string> = new Set();
  readonly #api: API;
  readonly #options: ExtractorOptions;
  readonly #configs = new Map<string, Promise<Tsconfig>>();
  /** Configs that list none of the project's files, with those added. */
  readonly #widened = new Map<Tsconfig, Tsconfig>();
  readonly #nearest = new Map<string, string>();

  constructor(api: API, options: ExtractorOptions) {
    this.#api = api;
    this.#options = options;
  }

  async of(file: string): Promise<Tsconfig> {
    const { tsconfig } = this.#options;
    const top = await this.#read(tsconfig ? withSlashes(tsconfig) : this.#nearestTo(dirname(file)));
    const family = new Set([top]);
    for (const config of family) {
      if (config.files.has(file)) return config;
      for (const reference of config.references) family.add(await this.#read(reference));
    }
    // No config lists a JavaScript file, say, so it goes with its nearest neighbours.
    const root = `${withSlashes(this.#options.root)}/`;
    for (let folder = dirname(file); `${folder}/`.startsWith(root); folder = dirname(folder)) {
      const found = [...family].find(({ files }) =>
        [...files].some((other) => other.startsWith(`${folder}/`)),
      );
      if (found) return found;
      if (folder === dirname(folder)) break;
    }
    return remember(this.#widened, top, () => ({
      ...top,
      files: new Set([...top.files, ...this.#sources()]),
    }));
  }

  #sources(): string[] {
    const ignore = ['**/node_modules/**', 'dist/**', 'public/**'];
    return globSync('**/*.{ts,mts,tsx,js,mjs}', { cwd: this.#options.root, absolute: true, ignore });
  }

  #nearestTo(folder: string): string {
    return remember(this.#nearest, folder, () => {
      const found = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find(existsSync);
      if (found) return withSlashes(found);
      return dirname(folder) === folder ? '' : this.#nearestTo(dirname(folder));
    });
  }

  #read(path: string): Promise<Tsconfig> {
    return remember(this.#configs, path, async () => {
      const config: Tsconfig = { path, options: {}, files: new Set(), references: [], problems: [] };
      const fail = (message: string, file = path, line = 1, column = 1): void =>
        void config.problems.push({ file, line, column, severity: 'error', message });
      if (path) this.paths.add(path);
      if (!path || !existsSync(path)) {
        if (path) fail('This tsconfig does not exist. Mend the path that names it.');

        return config;
      }

      const [{ options, fileNames, projectReferences = [], errors }, json] = await Promise.all([
        this.#api.parseConfigFile(path),
        this.#api.readConfigFile(path),
      ]);
      for (const { code, text, fileName, startPosition: at } of json.error ? [json.error] : errors) {
        if (isFatal(code))
          fail(
            `${text} Types are found through this tsconfig, so mend it.`,
            fileName,
            (at?.line ?? 0) + 1,
            (at?.character ?? 0) + 1,
          );
      }
      await this.#noteBases(path, json.config);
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

  /** Adds the project's own files that a config extends to `paths`. */
  async #noteBases(path: string, json: unknown): Promise<void> {
    for (const base of [(json as { extends?: string | string[] } | undefined)?.extends ?? []].flat()) {
      const file = withSlashes(resolve(dirname(path), base.endsWith('.json') ? base : `${base}.json`));
      if (!base.startsWith('.') || this.paths.has(file)) continue;
      this.paths.add(file);
      if (existsSync(file)) await this.#noteBases(file, (await this.#api.readConfigFile(file)).config);
    }
  }
}

/** Whether a file adds to types without being imported. */
export function isAmbient(file: string): boolean {
  if (/\.d\.[cm]?ts$/.test(file)) return true;
  if (!/\.[cm]?tsx?$/.test(file) || !existsSync(file)) return false;
  const text = readFileSync(file, 'utf8');
  // Outside a module, an interface is global, and merges with any other of its name.
  const hasGlobalInterface = /\binterface\s/.test(text) && !/^\s*(import|export)\b/m.test(text);
  return hasGlobalInterface || /(^|;)\s*declare\s+(global|module)\b/m.test(text);
}
