import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { isBrowserScript } from '../../discover.js';
import { exportNameOf, localExports } from '../compiler/exports.js';
import { isLibraryFile } from '../compiler/source.js';
import type { ImportableValue } from '../contract.js';
import { type Resolver, dottedName } from './resolver.js';

/**
 * Works out how generated code can import the value that a name such as `schemas.order` stands for, if it
 * can.
 */
export async function importableValueOf(
  resolver: Resolver,
  name: Node,
): Promise<ImportableValue | undefined> {
  const value = await locate(resolver, name);
  // A tool may take a type from the server's code, and that code must never reach a browser.
  return value && isBrowserScript(value.file, resolver.root) ? value : undefined;
}

async function locate(resolver: Resolver, name: Node): Promise<ImportableValue | undefined> {
  const steps: Node[] = [name];
  for (let left; (left = leftOf(steps[0]!));) steps.unshift(left);
  if (!ast.isIdentifier(steps[0]!)) return undefined;
  const words = dottedName(name).split('.');
  // The first step that is not the namespace of an `import * as` leads to the declaration.
  for (const [index, step] of steps.entries()) {
    const { declarations } = await resolver.meaningOf(step);
    if (declarations.some(ast.isSourceFile)) continue;
    const declared = declarations.map(declaredAtTop).find(Boolean);
    if (declared) return { ...declared, path: words.slice(index + 1) };
    break;
  }
  return importedInto(name.getSourceFile(), words);
}

function leftOf(name: Node): Node | undefined {
  if (ast.isQualifiedName(name)) return name.left;
  return ast.isPropertyAccessExpression(name) ? name.expression : undefined;
}

/** Locates a value that is declared at the top level of one of the project's scripts. */
function declaredAtTop(declaration: Node): Omit<ImportableValue, 'path'> | undefined {
  const source = declaration.getSourceFile();
  const file = source.fileName;
  if (source.isDeclarationFile || isLibraryFile(file)) return undefined;
  if (ast.isExportAssignment(declaration)) return { file, exportName: 'default' };
  const isVariable = ast.isVariableDeclaration(declaration);
  if (!isVariable && !ast.isClassDeclaration(declaration)) return undefined;
  const statement = isVariable ? declaration.parent.parent : declaration;
  const isAmbient = (statement as ast.VariableStatement).modifierFlags & ast.ModifierFlags.Ambient;
  if (statement.parent !== source || isAmbient) return undefined;
  const local = declaration.name ? dottedName(declaration.name) : '';
  const exportName = exportNameOf(statement, local) ?? localExports(source).get(local)?.name;
  if (exportName) return { file, exportName };
  return {
    file,
    exportName: privateExportName(local),
    exportStatement: `export { ${local} as ${privateExportName(local)} };`,
  };
}

/**
 * Locates a package's value. The file that imports it re-exports it, because the import may resolve only from
 * there.
 */
function importedInto(source: ast.SourceFile, [local, ...path]: string[]): ImportableValue | undefined {
  const exportName = privateExportName(local!);
  for (const statement of source.isDeclarationFile ? [] : source.statements) {
    const clause = ast.isImportDeclaration(statement) && statement.importClause;
    if (!clause) continue;
    const bindings = clause.namedBindings;
    const element =
      bindings && ast.isNamedImports(bindings) && bindings.elements.find(({ name }) => name.text === local);
    let exported: string | undefined;
    if (element) exported = `{ ${(element.propertyName ?? element.name).getText()} as ${exportName} }`;
    else if (clause.name?.text === local) exported = `{ default as ${exportName} }`;
    else if (bindings && ast.isNamespaceImport(bindings) && bindings.name.text === local)
      exported = `* as ${exportName}`;
    if (!exported) continue;
    const exportStatement = `export ${exported} from ${statement.moduleSpecifier.getText()};`;
    return { file: source.fileName, exportName, path, exportStatement };
  }
  return undefined;
}

function privateExportName(name: string): string {
  return `__menupan_${name}`;
}
