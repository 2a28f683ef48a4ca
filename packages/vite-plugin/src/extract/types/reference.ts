import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { mayHoldTools } from '../../discover.js';
import { exportNameOf, localExports } from '../compiler/exports.js';
import { isLibrary } from '../compiler/source.js';
import type { Reference } from '../contract.js';
import { type Names, spell } from './names.js';

/** How generated code can import what a name such as `Order` or `schemas.order` stands for, if it can. */
export async function referenceTo(names: Names, name: Node): Promise<Reference | undefined> {
  const reference = await locate(names, name);
  // A tool may take a type from the server's code, and that code must never reach a browser.
  return reference && mayHoldTools(reference.file, names.root) ? reference : undefined;
}

async function locate(names: Names, name: Node): Promise<Reference | undefined> {
  const steps: Node[] = [name];
  for (let left; (left = leftOf(steps[0]!));) steps.unshift(left);
  if (!ast.isIdentifier(steps[0]!)) return undefined;
  const words = spell(name).split('.');
  // The first step that is not the namespace of an `import * as` leads to the declaration.
  for (const [index, step] of steps.entries()) {
    const { declarations } = await names.of(step);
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

/** A value at the top level of one of the project's scripts. */
function declaredAtTop(declaration: Node): Omit<Reference, 'path'> | undefined {
  const source = declaration.getSourceFile();
  const file = source.fileName;
  if (source.isDeclarationFile || isLibrary(file)) return undefined;
  if (ast.isExportAssignment(declaration)) return { file, exportName: 'default' };
  const isVariable = ast.isVariableDeclaration(declaration);
  if (!isVariable && !ast.isClassDeclaration(declaration)) return undefined;
  const statement = isVariable ? declaration.parent.parent : declaration;
  const isAmbient = (statement as ast.VariableStatement).modifierFlags & ast.ModifierFlags.Ambient;
  if (statement.parent !== source || isAmbient) return undefined;
  const local = declaration.name ? spell(declaration.name) : '';
  const exportName = exportNameOf(statement, local) ?? localExports(source).get(local)?.name;
  if (exportName) return { file, exportName };
  return { file, exportName: hidden(local), addition: `export { ${local} as ${hidden(local)} };` };
}

/** A package's value. The file that imports it exports it again, as only there does the specifier resolve. */
function importedInto(source: ast.SourceFile, [local, ...path]: string[]): Reference | undefined {
  const exportName = hidden(local!);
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
    const addition = `export ${exported} from ${statement.moduleSpecifier.getText()};`;
    return { file: source.fileName, exportName, path, addition };
  }
  return undefined;
}

function hidden(name: string): string {
  return `__menupan_${name}`;
}
