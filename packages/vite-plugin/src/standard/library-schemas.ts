import { fork } from 'node:child_process';
import type { ResolvedConfig } from 'vite';
import type { Extraction, Problem, ImportableValue, SchemaUse, TypedTool } from '../extract/contract.js';
import type { ConversionReply, ConversionResult, ConversionRequest } from './conversion-process.js';
import { withLibraryRules } from './overlay.js';

const DEADLINE_MS = 30_000;

/**
 * Adds the rules of a zod, valibot or ArkType schema to each tool that is typed from one. Types do not show
 * those rules, so the schema has to be run. Its JSON Schema is cached until one of the files that ran
 * changes.
 */
export class LibrarySchemas {
  readonly #config: ResolvedConfig;
  #known = new Map<string, ConversionResult>();
  #files: string[] = [];

  constructor(config: ResolvedConfig) {
    this.#config = config;
  }

  async applyTo(extraction: Extraction, changed: string[]): Promise<Extraction> {
    const keyOf = ({ schema }: SchemaUse): string => JSON.stringify(schema);
    const wanted = new Map(
      extraction.tools.flatMap(({ schemas = [] }) => schemas.map((use) => [keyOf(use), use.schema])),
    );
    const isCurrent = (key: string): boolean => 'schema' in (this.#known.get(key) ?? {});
    if (![...wanted.keys()].every(isCurrent) || changed.some((file) => this.#files.includes(file))) {
      const { results, files } = await this.#convertInProcess([...wanted.values()]);
      this.#known = new Map([...wanted.keys()].map((key, index) => [key, results[index]!]));
      this.#files = [...files, ...[...wanted.values()].map(({ file }) => file)];
    }

    const problems: Problem[] = [...extraction.problems];
    const tools = extraction.tools.map((tool): TypedTool => {
      const loaded = (tool.schemas ?? []).flatMap((use) => {
        const result = this.#known.get(keyOf(use))!;
        if ('schema' in result) return { use, rules: result.schema };
        const message = `${tool.name}: the build could not load the schema ${use.name}: ${result.fault.split('\n')[0]}
The schema still checks each call, but agents see only its types and not its rules. Define it without browser globals such as document, so that it also loads in Node.`;
        problems.push({ file: use.file, line: use.line, column: use.column, severity: 'warning', message });
        return [];
      });
      if (!loaded.length) return tool;
      return {
        ...tool,
        checkedSchema: tool.inputSchema,
        inputSchema: withLibraryRules(tool.inputSchema, loaded),
      };
    });
    return { tools, problems, watchFiles: extraction.watchFiles };
  }

  #convertInProcess(schemas: ImportableValue[]): Promise<ConversionReply> {
    const { root, mode, env, define, resolve } = this.#config;
    const variables = Object.entries(env).map(([name, value]) => [
      `import.meta.env.${name}`,
      JSON.stringify(value),
    ]);
    const request: ConversionRequest = {
      schemas,
      config: {
        root,
        mode,
        define: { ...Object.fromEntries(variables), ...define },
        resolve: {
          alias: resolve.alias.map(({ find, replacement }) => ({ find, replacement })),
          extensions: resolve.extensions,
          tsconfigPaths: true,
        },
      },
    };
    const child = fork(new URL('./conversion-process.js', import.meta.url), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
      timeout: DEADLINE_MS,
    });
    return new Promise((done, fail) => {
      const fault = `its module ended the process, or did not finish within ${DEADLINE_MS / 1000} s.`;
      let answer: ConversionReply = { results: schemas.map(() => ({ fault })), files: [] };
      child.once('message', (message: ConversionReply) => (answer = message));
      child.once('close', () => done(answer)).once('error', fail);
      child.send(request);
    });
  }
}
