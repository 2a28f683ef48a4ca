import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { slashed } from '../../site/src/paths.js';
import { discover } from './discover.js';
import type { Extraction, Extractor, ExtractorOptions, ToolFile, TypedTool } from './extract/contract.js';
import { MAY_NAME_A_SCHEMA, referencesOf } from './extract/references.js';
import type { Settings } from './options.js';
import type { Descriptions } from './standard/descriptions.js';

const TAKES_A_METHOD = /(=|\bdefault)[\s(]*[\w$]+!?(\.[\w$]+!?)+(?![\w$(.])|\}\s*=\s*[\w$]/;

/** The project's typed tools, derived when first asked for and again after a change. */
export class TypedTools {
  readonly #config: ResolvedConfig;
  readonly #settings: Settings;
  readonly #changed = new Set<string>();
  #extractor: Extractor | undefined;
  #descriptions: Descriptions | undefined;
  #latest: Promise<Extraction> | undefined;
  #files: Promise<ToolFile[]> | undefined;

  constructor(config: ResolvedConfig, settings: Settings) {
    this.#config = config;
    this.#settings = settings;
  }

  /** Whether anything has asked for the tools. A server that runs only tests or SSR never does. */
  get started(): boolean {
    return this.#latest !== undefined;
  }

  current(): Promise<Extraction> {
    if (!this.#files) {
      const files = (this.#files = discover(this.#config, this.#settings));
      const derive = async (): Promise<Extraction> => this.#derive(await files);
      this.#latest = this.#latest?.then(derive, derive) ?? derive();
      // Whoever needs the result hears of a failure, but that may be later.
      this.#latest.catch(() => {});
    }
    return this.#latest!;
  }

  /** Whether any file may hold a tool, which is known long before the tools are. */
  async expected(): Promise<boolean> {
    void this.current();
    return Boolean((await this.#files)?.length);
  }

  /** The tools whose function a module must mark. No other module waits for the compiler. */
  async markedIn(id: string): Promise<TypedTool[]> {
    const extraction = this.current();
    if (!(await this.#files)?.some(({ file }) => file === id)) return [];
    const all = this.#config.command === 'serve';
    if (!all && !/@conditional|\bclass\b|\bnew\s/.test(readFileSync(id, 'utf8'))) return [];
    return (await extraction).tools.filter((tool) => tool.file === id && (all || tool.conditional));
  }

  /** The statements that export what the tools need of a module, and its author did not export. */
  async additionsTo(id: string, code: string): Promise<string[]> {
    if (!(await this.expected())) return [];
    const isToolFile = (await this.#files)?.some(({ file }) => file === id);
    // Only a type that names a schema, or a method that is taken from its object, calls for one.
    if (!MAY_NAME_A_SCHEMA.test(code) && !(isToolFile && TAKES_A_METHOD.test(code))) return [];
    const references = (await this.current()).tools.flatMap(referencesOf);
    return [...new Set(references.flatMap(({ file, addition }) => (file === id && addition) || []))];
  }

  /** Has the next `current()` look again, because `file` was edited, added or deleted. */
  touch(file?: string): void {
    if (file) this.#changed.add(slashed(file));
    this.#files = undefined;
  }

  /** Ends the compiler's process. The last result stays. */
  async close(): Promise<void> {
    await this.#latest?.catch(() => {});
    const extractor = this.#extractor;
    this.#extractor = undefined;
    await extractor?.close();
  }

  async #derive(files: ToolFile[]): Promise<Extraction> {
    if (!files.length) return { tools: [], problems: [], watchFiles: [] };
    const changed = [...this.#changed];
    this.#changed.clear();
    const { createExtractor } = await import('./extract/index.js');
    const extractor = (this.#extractor ??= createExtractor(this.#extractorOptions()));
    const extraction = await extractor.extract(files, changed);
    // The descriptions must hear of each change, also while a fault hides the tools that need them.
    if (!this.#descriptions && !extraction.tools.some(({ schemas }) => schemas)) return extraction;
    const { Descriptions } = await import('./standard/descriptions.js');
    return (this.#descriptions ??= new Descriptions(this.#config)).applyTo(extraction, changed);
  }

  #extractorOptions(): ExtractorOptions {
    const { root } = this.#config;
    const tsconfig = this.#settings.tsconfig && slashed(resolve(root, this.#settings.tsconfig));
    if (tsconfig && !existsSync(tsconfig)) {
      throw new Error(
        `Menupan: option "tsconfig" names ${tsconfig}, which does not exist. Give its path from Vite's root.`,
      );
    }
    return { root, tsconfig: tsconfig || undefined, aliases: aliasesOf(this.#config) };
  }
}

/** The aliases that the compiler can follow: those that swap the start of a specifier for a path. */
function aliasesOf(config: ResolvedConfig): Record<string, string> {
  const aliases: Record<string, string> = {};
  for (const { find, replacement: written } of config.resolve.alias) {
    // `/^@\/(.*)$/` with `src/$1` swaps the start too.
    const replacement = written.replace(/\$1$/, '');
    const literal = /^\^((?:[\w@~#-]|\\\W)+)(?:\(\.[*+]\))?\$?$/;
    const prefix = typeof find === 'string' ? find : literal.exec(find.source)?.[1]!.replace(/\\(.)/g, '$1');
    if (!prefix || !(isAbsolute(replacement) || replacement.startsWith('.'))) continue;
    // Vite reads `/src` from the root, where there is such a folder.
    const underRoot = join(config.root, replacement);
    const path = slashed(existsSync(underRoot) ? underRoot : replacement);
    aliases[prefix.replace(/\/$/, '')] ??= path.replace(/\/$/, '');
  }
  return aliases;
}
