import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { withForwardSlashes, withoutTrailingSlash } from '../../site/src/paths.js';
import { discoverToolFiles } from './discover.js';
import type { Extraction, Extractor, ExtractorOptions, ToolFile, TypedTool } from './extract/contract.js';
import { MAY_NAME_A_SCHEMA, valuesNeededBy } from './extract/call-needs.js';
import type { Settings } from './options.js';
import type { LibrarySchemas } from './standard/library-schemas.js';

/** Matches code that may take a method from its object, such as `add = store.add` or `{ add } = store`. */
const TAKES_A_METHOD = /(=|\bdefault)[\s(]*[\w$]+!?(\.[\w$]+!?)+(?![\w$(.])|\}\s*=\s*[\w$]/;

/**
 * Holds the project's typed tools. They are derived when they are first asked for, and again after a change.
 */
export class TypedTools {
  readonly #config: ResolvedConfig;
  readonly #settings: Settings;
  readonly #changed = new Set<string>();
  #extractor: Extractor | undefined;
  #librarySchemas: LibrarySchemas | undefined;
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

  /**
   * Returns the tools as the files are now. Derivations run one after another, and callers share the latest.
   */
  current(): Promise<Extraction> {
    if (!this.#files) {
      const files = (this.#files = discoverToolFiles(this.#config, this.#settings));
      const derive = async (): Promise<Extraction> => this.#derive(await files);
      this.#latest = this.#latest?.then(derive, derive) ?? derive();
      // A caller may await this promise much later, and until then a failure must not count as unhandled.
      this.#latest.catch(() => {});
    }
    return this.#latest!;
  }

  /** Whether any file may hold a tool, which is known long before the tools are. */
  async mayHaveTools(): Promise<boolean> {
    void this.current();
    return Boolean((await this.#files)?.length);
  }

  /**
   * Lists the tools that `markFunctions` marks in a module. A module that can have none does not wait for the
   * compiler.
   */
  async toolsToMarkIn(id: string): Promise<TypedTool[]> {
    const extraction = this.current();
    if (!(await this.#files)?.some(({ file }) => file === id)) return [];
    const all = this.#config.command === 'serve';
    if (!all && !/@conditional|\bclass\b|\bnew\s/.test(readFileSync(id, 'utf8'))) return [];
    return (await extraction).tools.filter((tool) => tool.file === id && (all || tool.conditional));
  }

  /**
   * Lists the export statements that a module needs, for values that tools use and its author did not export.
   */
  async exportsToAddTo(id: string, code: string): Promise<string[]> {
    if (!(await this.mayHaveTools())) return [];
    const isToolFile = (await this.#files)?.some(({ file }) => file === id);
    // Only a schema or a method's object ever needs an export, so other modules do not wait for the compiler.
    if (!MAY_NAME_A_SCHEMA.test(code) && !(isToolFile && TAKES_A_METHOD.test(code))) return [];
    const references = (await this.current()).tools.flatMap(valuesNeededBy);
    return [
      ...new Set(references.flatMap(({ file, exportStatement }) => (file === id && exportStatement) || [])),
    ];
  }

  /**
   * Makes the next `current()` derive the tools again. `file` is the file that was edited, added or deleted.
   */
  invalidate(file?: string): void {
    if (file) this.#changed.add(withForwardSlashes(file));
    this.#files = undefined;
  }

  /** Ends the compiler's process. `current()` still returns the last result. */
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
    // Once library schemas are cached, the cache must see every change, even while an error hides their
    // tools.
    if (!this.#librarySchemas && !extraction.tools.some(({ schemas }) => schemas)) return extraction;
    const { LibrarySchemas } = await import('./standard/library-schemas.js');
    return (this.#librarySchemas ??= new LibrarySchemas(this.#config)).applyTo(extraction, changed);
  }

  #extractorOptions(): ExtractorOptions {
    const { root } = this.#config;
    const tsconfig = this.#settings.tsconfig && withForwardSlashes(resolve(root, this.#settings.tsconfig));
    if (tsconfig && !existsSync(tsconfig)) {
      throw new Error(
        `Menupan: option "tsconfig" names ${tsconfig}, which does not exist. Give its path relative to Vite's root.`,
      );
    }
    return { root, tsconfig: tsconfig || undefined, aliases: aliasesOf(this.#config) };
  }
}

/** Picks the Vite aliases that the compiler can follow, which are those that replace a prefix with a path. */
function aliasesOf(config: ResolvedConfig): Record<string, string> {
  const aliases: Record<string, string> = {};
  for (const { find, replacement: written } of config.resolve.alias) {
    // An alias from `/^@\/(.*)$/` to `src/$1` replaces a prefix too.
    const replacement = written.replace(/\$1$/, '');
    const literal = /^\^((?:[\w@~#-]|\\\W)+)(?:\(\.[*+]\))?\$?$/;
    const prefix = typeof find === 'string' ? find : literal.exec(find.source)?.[1]!.replace(/\\(.)/g, '$1');
    if (!prefix || !(isAbsolute(replacement) || replacement.startsWith('.'))) continue;
    // Vite reads `/src` as a folder under the root, if there is one.
    const underRoot = join(config.root, replacement);
    const path = withForwardSlashes(existsSync(underRoot) ? underRoot : replacement);
    aliases[withoutTrailingSlash(prefix)] ??= withoutTrailingSlash(path);
  }
  return aliases;
}
