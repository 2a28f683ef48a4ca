import { existsSync, readFileSync } from 'node:fs';
import type { API, CreateSnapshotParams, Program, Snapshot, SyntheticProjectId } from 'typescript/async';
import { MASKED_AT } from '../comments/split-tags.js';
import { VALUE_TAGS } from '../comments/tag-names.js';
import type { ExtractorOptions } from '../contract.js';
import { type Tsconfig, isAmbient } from './tsconfig-finder.js';
import { ImportGraph } from './import-graph.js';
import { compilerOptionsFor } from './compiler-options.js';
import { getOrCreate } from '../../get-or-create.js';
import { isLibraryFile } from './source.js';

const VALUE_TAG = new RegExp(`(?<=\\s)@(?=(?:${VALUE_TAGS.join('|')})\\s|integer|uniqueItems)`, 'g');

/** The compiler's program for the tool files under one tsconfig. It is updated, not rebuilt, after an edit. */
export class CompilerProject {
  /**
   * Whether to load every file of the config and every `@types` package. That is slow, so it waits until a
   * type is missing.
   */
  loadsEverything = false;
  /** Whether the project's own tsconfig turns strict null checks off, or never turns them on. */
  isLoose = false;
  /** The project's own files in the program. */
  files: Set<string> = new Set();
  program!: Program<SyntheticProjectId>;
  readonly #api: API;
  readonly #options: ExtractorOptions;
  readonly #ambient = new Map<string, boolean>();
  readonly #maskedFiles = new Set<string>();
  #snapshot?: Snapshot;
  #setup = '';
  #allFiles = new Set<string>();
  #graph?: ImportGraph;

  constructor(api: API, options: ExtractorOptions) {
    this.#api = api;
    this.#options = options;
  }

  get root(): string {
    return this.#options.root;
  }

  /**
   * Updates the program, and returns the files whose types may have changed. Undefined means that any may
   * have.
   */
  async update(config: Tsconfig, toolFiles: string[], changed: string[]): Promise<Set<string> | undefined> {
    for (const file of changed) this.#ambient.delete(file);
    const tools = new Set(toolFiles);
    const others = [...config.files].filter(
      (file) =>
        !tools.has(file) && (this.loadsEverything || getOrCreate(this.#ambient, file, () => isAmbient(file))),
    );
    const compilerOptions = compilerOptionsFor(config.options, this.#options);
    if (this.loadsEverything) compilerOptions.types ??= ['*'];
    const setup = { rootFiles: [...toolFiles, ...others].sort(), compilerOptions };
    this.isLoose = !(config.options.strictNullChecks ?? config.options.strict);
    const summary = JSON.stringify([setup, this.isLoose]);
    const isAsBefore = this.#setup === summary;
    this.#setup = summary;

    if (!this.#snapshot) {
      this.#snapshot = await this.#api.createSnapshot({ createPrograms: [setup] });
      this.program = this.#snapshot.operation.createdPrograms![0]!;
      await this.#listFiles([]);
      return undefined;
    }
    if (isAsBefore && !changed.length) return new Set();

    const deleted = changed.filter((file) => !existsSync(file));
    const edited = changed.filter((file) => this.#allFiles.has(file) && !deleted.includes(file));
    const created = changed.filter((file) => !this.#allFiles.has(file) && !deleted.includes(file));
    if (!this.#graph) await (this.#graph = new ImportGraph()).readImports(this.program, this.files);
    const { id } = this.program;
    await this.#updateSnapshot({
      fileNotifications: { changed: edited, created, deleted },
      ...(!isAsBefore && { reconfigurePrograms: [{ id, ...setup }] }),
      ...this.#maskedOverlay(changed.filter((file) => this.#maskedFiles.has(file))),
    });
    const hasSameFiles = await this.#listFiles(edited);
    if (!isAsBefore || !hasSameFiles) return (this.#graph = undefined);
    await this.#graph.readImports(this.program, edited);
    return this.#graph.dependentsOf(edited);
  }

  async dispose(): Promise<void> {
    await this.#snapshot?.dispose();
  }

  async #updateSnapshot(changes: CreateSnapshotParams): Promise<void> {
    const previous = this.#snapshot!;
    this.#snapshot = await previous.update({ ...changes, ensurePrograms: true });
    this.program = this.#snapshot.getProgram(this.program.id)!;
    if (this.#snapshot !== previous) await previous.dispose();
  }

  /** Lists the program's files again and masks those that need it. It returns whether the list is unchanged. */
  async #listFiles(edited: string[]): Promise<boolean> {
    const before = this.#allFiles;
    const names = await this.program.getSourceFileNames();
    this.#allFiles = new Set(names);
    this.files = new Set(names.filter((file) => !isLibraryFile(file)));
    const fresh = [...this.files].filter((file) => !before.has(file) || edited.includes(file));
    const overlay = this.#maskedOverlay(
      fresh.filter((file) => /\.[cm]?jsx?$/.test(file) && !this.#maskedFiles.has(file) && needsMask(file)),
    );
    if (overlay) await this.#updateSnapshot(overlay);
    return before.size === names.length && names.every((file) => before.has(file));
  }

  /**
   * Gives the compiler copies of these files in which the `@` of value tags is masked. In JavaScript, it ends
   * a list of `@property` lines at any other tag, such as `@minimum`, and silently drops the properties after
   * it.
   */
  #maskedOverlay(files: string[]): CreateSnapshotParams | undefined {
    if (!files.length) return undefined;
    for (const file of files) this.#maskedFiles.add(file);
    const texts = files.filter(existsSync).map((file) => [file, withTagsMasked(read(file))]);
    const removedPaths = files.filter((file) => !existsSync(file));
    return { fileSystem: { kind: 'layer', files: Object.fromEntries(texts), removedPaths } };
  }
}

function read(file: string): string {
  return readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
}

function needsMask(file: string): boolean {
  const text = existsSync(file) ? read(file) : '';
  return withTagsMasked(text) !== text;
}

function withTagsMasked(text: string): string {
  return text.replace(/\/\*\*[^]*?\*\//g, (comment) =>
    /@prop|@param\s.*\w\.\w/.test(comment) ? comment.replace(VALUE_TAG, MASKED_AT) : comment,
  );
}
