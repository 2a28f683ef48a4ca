import { existsSync, readFileSync } from 'node:fs';
import type { API, CreateSnapshotParams, Program, Snapshot, SyntheticProjectId } from 'typescript/async';
import { MASKED_AT } from '../comments/split-tags.js';
import { VALUE_TAGS } from '../comments/tag-names.js';
import type { ExtractorOptions } from '../contract.js';
import { type Tsconfig, isAmbient } from './configs.js';
import { ImportGraph } from './import-graph.js';
import { settingsFor } from './settings.js';
import { isLibrary, remember } from './source.js';

const VALUE_TAG = new RegExp(`(?<=\\s)@(?=(?:${VALUE_TAGS.join('|')})\\s|integer|uniqueItems)`, 'g');

/** The compiler's view of the tool files under one tsconfig, kept current through edits. */
export class CompilerProject {
  /** Load every file of the config and every `@types` package, which is slow and seldom needed. */
  wide = false;
  /** The project's own settings are not strict. */
  isLoose = false;
  /** The project's own files in the program. */
  files: Set<string> = new Set();
  program!: Program<SyntheticProjectId>;
  readonly #api: API;
  readonly #options: ExtractorOptions;
  readonly #ambient = new Map<string, boolean>();
  #snapshot?: Snapshot;
  #setup = '';
  #all = new Set<string>();
  #graph?: ImportGraph;

  constructor(api: API, options: ExtractorOptions) {
    this.#api = api;
    this.#options = options;
  }

  get root(): string {
    return this.#options.root;
  }

  /** Resolves with the files whose types may have changed, or with undefined if any may have. */
  async update(config: Tsconfig, toolFiles: string[], changed: string[]): Promise<Set<string> | undefined> {
    for (const file of changed) this.#ambient.delete(file);
    const tools = new Set(toolFiles);
    const others = [...config.files].filter(
      (file) => !tools.has(file) && (this.wide || remember(this.#ambient, file, () => isAmbient(file))),
    );
    const compilerOptions = settingsFor(config.options, this.#options);
    if (this.wide) compilerOptions.types ??= ['*'];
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
    const edited = changed.filter((file) => this.#all.has(file) && !deleted.includes(file));
    const created = changed.filter((file) => !this.#all.has(file) && !deleted.includes(file));
    if (!this.#graph) await (this.#graph = new ImportGraph()).learn(this.program, this.files);
    const { id } = this.program;
    await this.#advance({
      fileNotifications: { changed: edited, created, deleted },
      ...(!isAsBefore && { reconfigurePrograms: [{ id, ...setup }] }),
      ...this.#overlay(changed.filter((file) => this.#masked.has(file))),
    });
    const hasSameFiles = await this.#listFiles(edited);
    if (!isAsBefore || !hasSameFiles) return (this.#graph = undefined);
    await this.#graph.learn(this.program, edited);
    return this.#graph.dependentsOf(edited);
  }

  async dispose(): Promise<void> {
    await this.#snapshot?.dispose();
  }

  async #advance(changes: CreateSnapshotParams): Promise<void> {
    const previous = this.#snapshot!;
    this.#snapshot = await previous.update({ ...changes, ensurePrograms: true });
    this.program = this.#snapshot.getProgram(this.program.id)!;
    if (this.#snapshot !== previous) await previous.dispose();
  }

  /** Resolves with whether the program has the files that it had. */
  async #listFiles(edited: string[]): Promise<boolean> {
    const before = this.#all;
    const names = await this.program.getSourceFileNames();
    this.#all = new Set(names);
    this.files = new Set(names.filter((file) => !isLibrary(file)));
    const fresh = [...this.files].filter((file) => !before.has(file) || edited.includes(file));
    const overlay = this.#overlay(
      fresh.filter((file) => /\.[cm]?jsx?$/.test(file) && !this.#masked.has(file) && needsMask(file)),
    );
    if (overlay) await this.#advance(overlay);
    return before.size === names.length && names.every((file) => before.has(file));
  }

  readonly #masked = new Set<string>();

  /** In JavaScript, the compiler ends a list of `@property` lines at any other tag, and drops the rest unsaid. */
  #overlay(files: string[]): CreateSnapshotParams | undefined {
    if (!files.length) return undefined;
    for (const file of files) this.#masked.add(file);
    const texts = files.filter(existsSync).map((file) => [file, masked(read(file))]);
    const removedPaths = files.filter((file) => !existsSync(file));
    return { fileSystem: { kind: 'layer', files: Object.fromEntries(texts), removedPaths } };
  }
}

function read(file: string): string {
  return readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
}

function needsMask(file: string): boolean {
  const text = existsSync(file) ? read(file) : '';
  return masked(text) !== text;
}

function masked(text: string): string {
  return text.replace(/\/\*\*[^]*?\*\//g, (comment) =>
    /@prop|@param\s.*\w\.\w/.test(comment) ? comment.replace(VALUE_TAG, MASKED_AT) : comment,
  );
}
