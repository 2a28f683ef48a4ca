import * as ast from 'typescript/ast';
import { ModifierFlags, type Node, type SourceFile } from 'typescript/ast';
import type { Comment } from '../comments/doc.js';
import { isInternal, leadingComments } from '../comments/docs-of.js';
import { resemblesToolTag, TOOL_TAGS } from '../comments/tag-names.js';

/** A top-level declaration that is tagged as a tool, or is exported from a `usecases` file. */
export interface Candidate {
  node: ast.FunctionDeclaration | ast.VariableDeclaration | ast.BindingElement | ast.ExportAssignment;
  /** Empty for an anonymous default export. */
  name: string;
  exportName?: string;
  /** Of its name, or else of its first token. */
  offset: number;
  comment?: Comment;
  /** Other comments before it that hold tool tags. */
  apart: Comment[];
  tagged: boolean;
  overloaded: boolean;
}

export function findCandidates(file: SourceFile, isUsecase: boolean): Candidate[] {
  const exported = localExports(file);
  const byName = new Map<string, Candidate>();
  const internal = new Set<string>();
  for (const statement of file.statements) {
    const nodes = declarationsIn(statement);
    const leading = nodes.length ? leadingComments(statement) : { comments: [], start: 0 };
    for (const [index, node] of nodes.entries()) {
      const id = ast.isExportAssignment(node) ? undefined : node.name;
      if (id && !ast.isIdentifier(id)) continue;
      const name = id?.text ?? '';
      const own = node !== statement ? leadingComments(node).comments : [];
      const comments = [...(index ? [] : leading.comments), ...own];
      const tagged = comments.find(({ tags }) => tags.some((tag) => resemblesToolTag(tag.name)));
      const comment =
        tagged ?? comments.findLast(({ entries }) => !entries.some(({ kind }) => kind === 'typedef'));
      const exportedAs = exportNameOf(statement, name);
      const listed = exportedAs ? undefined : exported.get(name);
      if (isUsecase && [statement, node, ...(listed?.by ?? [])].some(isInternal)) internal.add(name);
      const candidate: Candidate = {
        node,
        name,
        exportName: exportedAs ?? listed?.name,
        offset: id ? id.end - name.length : leading.start,
        comment,
        apart: comments.filter((other) => other !== comment && other.tags.some(isToolTag)),
        tagged: Boolean(tagged),
        overloaded: comments.some(({ tags }) => tags.some((tag) => tag.name === 'overload')),
      };
      const earlier = byName.get(name);
      const kept = !earlier || (tagged && !earlier.tagged) ? candidate : earlier;
      byName.set(name, earlier ? { ...kept, overloaded: true } : kept);
    }
  }
  return [...byName.values()].filter(
    ({ tagged, exportName, name }) => tagged || (isUsecase && exportName && !internal.has(name)),
  );
}

function isToolTag({ name }: { name: string }): boolean {
  return TOOL_TAGS.includes(name) || name === 'internal';
}

function declarationsIn(statement: Node): Candidate['node'][] {
  if (statement.flags & ast.NodeFlags.Reparsed) return [];
  if (ast.isFunctionDeclaration(statement)) return [statement];
  if (ast.isVariableStatement(statement)) return statement.declarationList.declarations.flatMap(boundBy);
  const isNew =
    ast.isExportAssignment(statement) && !statement.isExportEquals && !ast.isIdentifier(statement.expression);
  return isNew ? [statement] : [];
}

/** A declaration itself, or each name that it destructures. */
function boundBy(node: ast.VariableDeclaration | ast.BindingElement): Candidate['node'][] {
  if (!node.name) return [];
  return ast.isIdentifier(node.name) ? [node] : node.name.elements.flatMap(boundBy);
}

function exportNameOf(statement: Node, name: string): string | undefined {
  const modifiers = (statement as ast.FunctionDeclaration).modifierFlags;
  if (ast.isExportAssignment(statement) || modifiers & ModifierFlags.Default) return 'default';
  return modifiers & ModifierFlags.Export && !(modifiers & ModifierFlags.Ambient) ? name : undefined;
}

/** The name under which `export { a as b }` or `export default a` exports each local, and the nodes that do so. */
function localExports(file: SourceFile): Map<string, { name: string; by: Node[] }> {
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
