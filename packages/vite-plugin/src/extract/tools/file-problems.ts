import * as ast from 'typescript/ast';
import { type Program, SymbolFlags } from 'typescript/async';
import { isInternal, leadingComments } from '../comments/docs-of.js';
import { isLibrary, placeAt } from '../compiler/source.js';
import type { Place, Problem } from '../contract.js';
import type { Names } from '../types/names.js';

/** A function that a `usecases` file exports from another file. */
export interface PassedOn extends Place {
  name: string;
  from: string;
}

/** The bundler never parses a file that only types are taken from, and the checker reads past its faults. */
export async function syntaxErrors(program: Program, files: Iterable<ast.SourceFile>): Promise<Problem[]> {
  const own = new Map<string, ast.SourceFile>();
  for (const file of files) if (!isLibrary(file.fileName)) own.set(file.fileName, file);
  const diagnostics = own.size ? await program.getSyntacticDiagnostics([...own.keys()]) : [];
  return diagnostics
    .filter(({ fileName }, index) => fileName !== diagnostics[index - 1]?.fileName)
    .map(({ fileName, pos, text }) => ({
      ...placeAt(own.get(fileName!)!, pos),
      severity: 'error',
      message: `${text} No schema can be derived from this file until its syntax is mended.`,
    }));
}

export async function functionsPassedOn(names: Names, file: ast.SourceFile): Promise<PassedOn[]> {
  const { checker } = names;
  const found: PassedOn[] = [];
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
      const declaration = target?.valueDeclaration && (await names.resolve(target.valueDeclaration));
      if (!declaration || !(await (await checker.getTypeOfSymbol(target)).getCallSignatures()).length)
        continue;
      found.push({ ...placeAt(file, start), name: symbol!.name, from: declaration.getSourceFile().fileName });
    }
  }
  return found;
}
