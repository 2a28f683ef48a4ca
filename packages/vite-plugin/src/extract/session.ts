import { existsSync } from 'node:fs';
import { type Tsconfig, TsconfigFinder } from './compiler/tsconfig-finder.js';
import { Compiler } from './compiler/process.js';
import { CompilerProject } from './compiler/project.js';
import { fromRoot, withForwardSlashes } from '../../../site/src/paths.js';
import { getOrCreate } from '../get-or-create.js';
import type { Extraction, ExtractorOptions, Place, Problem, ToolFile } from './contract.js';
import { mergeFileResults } from './tools/merge.js';
import type { FileResult } from './tools/derive.js';

/**
 * One run of the compiler. It keeps each file's tools, and derives them again only when an edit can affect
 * them. `types/README.md` explains how a type becomes a schema.
 */
export class ExtractionSession {
  readonly compiler: Compiler;
  readonly #options: ExtractorOptions;
  readonly #projects = new Map<string, CompilerProject>();
  readonly #derived = new Map<string, FileResult & { usecase: boolean }>();
  #configs: TsconfigFinder;

  constructor(options: ExtractorOptions) {
    this.compiler = new Compiler(options.root);
    this.#options = options;
    this.#configs = new TsconfigFinder(this.compiler.api, options);
  }

  async extract(given: ToolFile[], changedPaths: string[]): Promise<Extraction> {
    const files = given.map((one) => ({ ...one, file: withForwardSlashes(one.file) }));
    const changed = changedPaths
      .map(withForwardSlashes)
      .filter((file) => /\.([cm]?[jt]sx?|json)$/.test(file));
    // A file that is new or gone changes what a tsconfig includes.
    const isKnown = (file: string): boolean =>
      [...this.#projects.values()].some((project) => project.files.has(file));
    if (changed.some((file) => !isKnown(file) || !existsSync(file)))
      this.#configs = new TsconfigFinder(this.compiler.api, this.#options);

    const groups = new Map<Tsconfig, ToolFile[]>();
    for (const file of files)
      getOrCreate(groups, await this.#configs.configOf(file.file), () => []).push(file);
    const inUse = new Set([...groups.keys()].map(({ path }) => path));
    for (const path of this.#projects.keys()) if (!inUse.has(path)) await this.#dropProject(path);
    for (const [config, group] of groups) await this.#refresh(config, group, changed);

    const configProblems: Problem[] = [...groups.keys()].flatMap(({ problems }) => problems);
    const current = new Set(files.map(({ file }) => file));
    // A file that no longer declares tools is forgotten, so that it is derived again if it comes back.
    for (const file of this.#derived.keys()) if (!current.has(file)) this.#derived.delete(file);
    const sources = [...this.#projects.values()].flatMap((project) => [...project.files]);
    return {
      ...mergeFileResults(
        new Map(files.map(({ file }) => [file, this.#derived.get(file)!])),
        configProblems,
        this.#showPlace,
      ),
      watchFiles: [...new Set([...sources, ...this.#configs.paths])],
    };
  }

  async #refresh(config: Tsconfig, files: ToolFile[], changed: string[]): Promise<void> {
    // A missing package may have been installed since, which no watcher reports, so the project is loaded
    // afresh.
    const wasUnresolved = files.some(({ file }) =>
      this.#derived.get(file)?.tools.some(({ unresolved }) => unresolved),
    );
    if (wasUnresolved && changed.length) await this.#dropProject(config.path);
    const project = getOrCreate(
      this.#projects,
      config.path,
      () => new CompilerProject(this.compiler.api, this.#options),
    );
    // `derive.js` is most of our code. It is imported here so that it loads while the compiler reads its
    // libraries.
    const [affected, { deriveTools }] = await Promise.all([
      project.update(
        config,
        files.map(({ file }) => file),
        changed,
      ),
      import('./tools/derive.js'),
    ]);
    const stale = files.filter(({ file, usecase }) => {
      const known = this.#derived.get(file);
      // A syntax error is stored with every file of its batch, so a file with problems is always derived
      // again.
      return !affected || affected.has(file) || known?.usecase !== usecase || known.problems.length;
    });
    const derived = await deriveTools(project, stale, this.#showPlace);
    for (const [index, { file, usecase }] of stale.entries())
      this.#derived.set(file, { ...derived[index]!, usecase });

    if (!project.loadsEverything && derived.some(({ tools }) => tools.some(({ unresolved }) => unresolved))) {
      project.loadsEverything = true;
      await this.#refresh(config, files, []);
    }
  }

  async #dropProject(path: string): Promise<void> {
    await this.#projects.get(path)?.dispose();
    this.#projects.delete(path);
  }

  readonly #showPlace = ({ file, line }: Place): string => `${fromRoot(file, this.#options.root)}:${line}`;
}
