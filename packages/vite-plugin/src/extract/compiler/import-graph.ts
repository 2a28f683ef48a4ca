import type { StringLiteralLikeNode } from 'typescript/ast';
import type { Program } from 'typescript/async';
import { getOrCreate } from '../../get-or-create.js';

/** Records which files import which, so that an edit derives only the tools that it can change. */
export class ImportGraph {
  readonly #imports = new Map<string, string[]>();
  /** These files declare global types or add to other modules, so an edit to one can change any type. */
  readonly #global = new Set<string>();

  /** Reads the imports of `files`, as they are in `program`. */
  async readImports(program: Program, files: Iterable<string>): Promise<void> {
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

  /**
   * Returns `edited` and every file that imports one of them, directly or not. Undefined means that any file
   * may change.
   */
  dependentsOf(edited: string[]): Set<string> | undefined {
    const importers = new Map<string, string[]>();
    for (const [file, targets] of this.#imports) {
      for (const target of targets) getOrCreate(importers, target, () => []).push(file);
    }
    const reached = new Set(edited);
    for (const file of reached) {
      if (this.#global.has(file) || !this.#imports.has(file)) return undefined;
      for (const importer of importers.get(file) ?? []) reached.add(importer);
    }
    return reached;
  }
}
