import { existsSync } from 'node:fs';
import { relative } from 'node:path';

import { type Tsconfig, Configs } from './compiler/configs.js';
import { Compiler } from './compiler/process.js';
import { CompilerProject } from './compiler/project.js';
import { remember, withSlashes } from './compiler/source.js';
import type { Extraction, ExtractorOptions, Place, Problem, ToolFile } from './contract.js';
import { gather } from './tools/gather.js';
import type { Derived } from './tools/derive.js';

/** One run of the compiler, with what it has derived so far. */
export class ExtractionSession {
  readonly compiler: Compiler;
  readonly #options: ExtractorOptions;
  readonly #projects = new Map<string, CompilerProject>();
  readonly #derived = new Map<string, Derived & { usecase: boolean }>();
  #configs: Configs;

  constructor(options: ExtractorOptions) {
    this.compiler = new Compiler(options.root);
    this.#options = options;
    this.#configs = new Configs(this.compiler.api, options);
  }

  async extract(given: ToolFile[], changedPaths: string[]): Promise<Extraction> {
    const files = given.map((one) => ({ ...one, file: withSlashes(one.file) }));
    const changed = changedPaths.map(withSlashes).filter((file) => /\.([cm]?[jt]sx?|json)$/.test(file));
    // A file that is new or gone changes what a tsconfig includes.
    const isKnown = (file: string): boolean =>
      [...this.#projects.values()].some((project) => project.files.has(file));
    if (changed.some((file) => !isKnown(file) || !existsSync(file)))
      this.#configs = new Configs(this.compiler.api, this.#options);

    const groups = new Map<Tsconfig, ToolFile[]>();
    for (const file of files) remember(groups, await this.#configs.of(file.file), () => []).push(file);
    const inUse = new Set([...groups.keys()].map(({ path }) => path));
    for (const path of this.#projects.keys()) if (!inUse.has(path)) await this.#drop(path);
    for (const [config, group] of groups) await this.#refresh(config, group, changed);

    const configProblems: Problem[] = [...groups.keys()].flatMap(({ problems }) => problems);
    const current = new Set(files.map(({ file }) => file));
    // A file that comes back is derived anew.
    for (const file of this.#derived.keys()) if (!current.has(file)) this.#derived.delete(file);
    const sources = [...this.#projects.values()].flatMap((project) => [...project.files]);
    return {
      ...gather(
        new Map(files.map(({ file }) => [file, this.#derived.get(file)!])),
        configProblems,
        this.#show,
      ),
      watchFiles: [...new Set([...sources, ...this.#configs.paths])],
    };
  }

  async #refresh(config: Tsconfig, files: ToolFile[], changed: string[]): Promise<void> {
    // What was missing may have been installed since, which no watcher reports.
    const wasUnresolved = files.some(({ file }) =>
      this.#derived.get(file)?.outcomes.some(({ unresolved }) => unresolved),
    );
    if (wasUnresolved && changed.length) await this.#drop(config.path);
    const project = remember(
      this.#projects,
      config.path,
      () => new CompilerProject(this.compiler.api, this.#options),
    );
    // Most of our own code loads while the compiler reads its libraries.
    const [affected, { derive }] = await Promise.all([
      project.update(
        config,
        files.map(({ file }) => file),
        changed,
      ),
      import('./tools/derive.js'),
    ]);
    const stale = files.filter(({ file, usecase }) => {
      const known = this.#derived.get(file);
      // A syntax error is reported with every file that was derived beside it.
      return !affected || affected.has(file) || known?.usecase !== usecase || known.problems.length;
    });
    const derived = await derive(project, stale, this.#show);
    for (const [index, { file, usecase }] of stale.entries())
      this.#derived.set(file, { ...derived[index]!, usecase });

    if (!project.wide && derived.some(({ outcomes }) => outcomes.some(({ unresolved }) => unresolved))) {
      project.wide = true;
      await this.#refresh(config, files, []);
    }
  }

  async #drop(path: string): Promise<void> {
    await this.#projects.get(path)?.dispose();
    this.#projects.delete(path);
  }

  readonly #show = ({ file, line }: Place): string =>
    `${withSlashes(relative(this.#options.root, file))}:${line}`;
}
