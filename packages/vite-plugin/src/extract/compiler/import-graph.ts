import type { StringLiteralLikeNode } from 'typescript/ast';
import type { Program } from 'typescript/async';

/** Which of a project's files import which, to tell whose tools an edit can change. */
export class ImportGraph {
  readonly #imports = new Map<string, string[]>();
  readonly #global = new Set<string>();

  /** Reads the imports of `files`, as they are in `program`. */
  async learn(program: Program, files: Iterable<string>): Promise<void> {
    await Promise.all(
      [...files].map(async (file) => {
        const source = await program.getSourceFile(file);
        if (!source) return;
        const isModule = source.externalModuleIndicator || file.endsWith('.json');
        if (!isModule || source.moduleAugmentations.length) this.#global.add(file);
        const targets = await Promise.all(
          source.imports.map((name) =>
            program.getResolvedModuleFromModuleSpecifier(name as StringLiteralLikeNode),
          ),
        );
        this.#imports.set(
          file,
          targets.flatMap((target) => target?.resolvedFileName ?? []),
        );
      }),
    );
  }

  /** The files whose types may follow from `edited`, those included. Undefined if that could be any file. */
  dependentsOf(edited: string[]): Set<string> | undefined {
    const importers = new Map<string, string[]>();
    for (const [file, targets] of this.#imports) {
      for (const target of targets) {
        if (!importers.get(target)?.push(file)) importers.set(target, [file]);
      }
    }
    const reached = new Set(edited);
    for (const file of reached) {
      if (this.#global.has(file) || !this.#imports.has(file)) return undefined;
      for (const importer of importers.get(file) ?? []) reached.add(importer);
    }
    return reached;
  }
}
