import * as ast from 'typescript/ast';
import { ModifierFlags, type Node, type SourceFile } from 'typescript/ast';

/**
 * Returns the name under which a statement's own `export` keyword exports the declaration `name`, if it has
 * one.
 */
export function exportNameOf(statement: Node, name: string): string | undefined {
  const modifiers = (statement as ast.FunctionDeclaration).modifierFlags;
  if (ast.isExportAssignment(statement) || modifiers & ModifierFlags.Default) return 'default';
  return modifiers & ModifierFlags.Export && !(modifiers & ModifierFlags.Ambient) ? name : undefined;
}

/**
 * Maps each local name in `export { a as b }` or `export default a` to its exported name and the nodes that
 * export it.
 */
export function localExports(file: SourceFile): Map<string, { name: string; by: Node[] }> {
  const names = new Map<string, { name: string; by: Node[] }>();
  for (const statement of file.statements) {
    if (ast.isExportAssignment(statement) && ast.isIdentifier(statement.expression)) {
      if (!names.has(statement.expression.text))
        names.set(statement.expression.text, { name: 'default', by: [statement] });
    }
    if (!ast.isExportDeclaration(statement) || statement.moduleSpecifier || statement.isTypeOnly) continue;
    for (const element of (statement.exportClause as ast.NamedExports).elements) {
      const { name, propertyName, isTypeOnly } = element;
      const local = (propertyName ?? name).text;
      if (!isTypeOnly && (!names.has(local) || local === name.text))
        names.set(local, { name: name.text, by: [statement, element] });
    }
  }
  return names;
}
