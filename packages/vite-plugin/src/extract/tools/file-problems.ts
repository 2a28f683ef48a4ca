import * as ast from 'typescript/ast';
import { type Program, SymbolFlags } from 'typescript/async';
import { isInternal, leadingComments } from '../comments/docs-of.js';
import { isLibraryFile, placeAt } from '../compiler/source.js';
import type { Place, Problem } from '../contract.js';
import type { Resolver } from '../types/resolver.js';

/** A function that a `usecases` file exports from another file. */
export interface ReExport extends Place {
  name: string;
  from: string;
}

/**
 * Reports the first syntax error of each file. Nothing else would: the bundler never parses a file that only
 * supplies types, and the checker reads on past the error and may give a wrong type.
 */
export async function syntaxErrors(program: Program, files: Iterable<ast.SourceFile>): Promise<Problem[]> {
  const own = new Map<string, ast.SourceFile>();
  for (const file of files) if (!isLibraryFile(file.fileName)) own.set(file.fileName, file);
  const diagnostics = own.size ? await program.getSyntacticDiagnostics([...own.keys()]) : [];
  return diagnostics
    .filter(({ fileName }, index) => fileName !== diagnostics[index - 1]?.fileName)
    .map(({ fileName, pos, text }) => ({
      ...placeAt(own.get(fileName!)!, pos),
      severity: 'error',
      message: `${text} Menupan cannot read the types in this file. Fix this syntax error.`,
    }));
}

/**
 * Lists the functions in a file's `export { … }` and `export *` statements, each with the file that declares
 * it.
 */
export async function reExportedFunctions(resolver: Resolver, file: ast.SourceFile): Promise<ReExport[]> {
  const { checker } = resolver;
  const found: ReExport[] = [];
  for (const statement of file.statements) {
    if (!ast.isExportDeclaration(statement) || statement.isTypeOnly) continue;
    if (isInternal(statement)) continue;
    const { start } = leadingComments(statement);
    const { exportClause, moduleSpecifier } = statement;
    const module = exportClause ? undefined : await checker.getSymbolAtLocation(moduleSpecifier!);
    const named =
      exportClause && ast.isNamedExports(exportClause) ? exportClause.elements.map(({ name }) => name) : [];
    const exported = module
      ? await checker.getExportsOfModule(module)
      : await checker.getSymbolAtLocation(named);
    for (const symbol of exported) {
      const target =
        symbol && symbol.flags & SymbolFlags.Alias ? await checker.getAliasedSymbol(symbol) : symbol;
      const declaration = target?.valueDeclaration && (await resolver.resolve(target.valueDeclaration));
      if (!declaration || !(await (await checker.getTypeOfSymbol(target)).getCallSignatures()).length)
        continue;
      found.push({ ...placeAt(file, start), name: symbol!.name, from: declaration.getSourceFile().fileName });
    }
  }
  return found;
}
