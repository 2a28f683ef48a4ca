import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { API } from 'typescript/async';
import { type Config, Configs } from './compiler/configs.js';
import { Project } from './compiler/project.js';
import { remember, withSlashes } from './compiler/source.js';
import type { Extraction, ExtractorOptions, Place, Problem, ToolFile } from './contract.js';
import { gather } from './tools/gather.js';
import { derive, type Derived } from './tools/derive.js';

/** One run of the compiler, with what it has derived so far. */
export class Session {
  readonly #api: API;
  readonly #options: ExtractorOptions;
  readonly #projects = new Map<string, Project>();
  readonly #derived = new Map<string, Derived & { usecase: boolean }>();
  #configs: Configs;

  constructor(options: ExtractorOptions) {
    this.#api = new API({ cwd: options.root });
    this.#options = options;
    this.#configs = new Configs(this.#api, options);
  }

  async extract(given: ToolFile[], changedPaths: string[]): Promise<Extraction> {
    const files = given.map((one) => ({ ...one, file: withSlashes(one.file) }));
    const changed = changedPaths.map(withSlashes).filter((file) => /\.([cm]?[jt]sx?|json)$/.test(file));
    // A file that is new or gone changes what a tsconfig includes.
    const isKnown = (file: string): boolean =>
      [...this.#projects.values()].some((project) => project.files.has(file));
    if (changed.some((file) => !isKnown(file) || !existsSync(file)))
      this.#configs = new Configs(this.#api, this.#options);

    const groups = new Map<Config, ToolFile[]>();
    for (const file of files) remember(groups, await this.#configs.of(file.file), () => []).push(file);
    const inUse = new Set([...groups.keys()].map(({ path }) => path));
    for (const [path, project] of this.#projects) {
      if (!inUse.has(path) && this.#projects.delete(path)) await project.dispose();
    }
    for (const [config, group] of groups) await this.#refresh(config, group, changed);

    const configProblems: Problem[] = [...groups.keys()].flatMap(({ problems }) => problems);
    const sources = [...this.#projects.values()].flatMap((project) => [...project.files]);
    return {
      ...gather(
        files.map(({ file }) => this.#derived.get(file)!),
        configProblems,
        this.#show,
      ),
      watchFiles: [...new Set([...sources, ...this.#configs.paths])],
    };
  }

  close(): Promise<void> {
    return this.#api.close();
  }

  async #refresh(config: Config, files: ToolFile[], changed: string[]): Promise<void> {
    const project = remember(this.#projects, config.path, () => new Project(this.#api, this.#options));
    const affected = await project.update(
      config,
      files.map(({ file }) => file),
      changed,
    );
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

  readonly #show = ({ file, line }: Place): string =>
    `${withSlashes(relative(this.#options.root, file))}:${line}`;
}
