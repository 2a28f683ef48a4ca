import * as ast from 'typescript/ast';
import type { Node, SourceFile } from 'typescript/ast';
import type { DocComment } from '../comments/doc.js';
import { isInternal, leadingComments } from '../comments/docs-of.js';
import { resemblesToolTag, TOOL_TAGS } from '../comments/tag-names.js';
import { exportNameOf, localExports } from '../compiler/exports.js';
import { withoutCasts } from './constant.js';

type TopLevelDeclaration =
  | ast.FunctionDeclaration
  | ast.VariableDeclaration
  | ast.BindingElement
  | ast.ExportAssignment;

type Member =
  | ast.MethodDeclaration
  | ast.PropertyDeclaration
  | ast.PropertyAssignment
  | ast.ShorthandPropertyAssignment;

/**
 * Something that is meant to be a tool: a tagged declaration or method, or a function that a `usecases` file
 * exports.
 */
export interface ToolCandidate {
  node: TopLevelDeclaration | Member;
  /** For a method, this says whether it belongs to each instance of a class, or to one object. */
  memberOf?: 'instances' | 'object';
  /** The name is empty for an anonymous default export. */
  name: string;
  exportName?: string;
  /** The offset of its name in the file, or of its first token if it has no name. */
  offset: number;
  comment?: DocComment;
  /** Other doc comments before it that hold tool tags. Those tags would have no effect, so they are errors. */
  detachedComments: DocComment[];
  tagged: boolean;
  overloaded: boolean;
}

export function findCandidates(file: SourceFile, isUsecase: boolean): ToolCandidate[] {
  const exported = localExports(file);
  const byName = new Map<string, ToolCandidate>();
  const internal = new Set<string>();
  // A name that is declared twice has overloads, and the declaration with `@tool` is the one to report.
  const add = (key: string, candidate: ToolCandidate): void => {
    const earlier = byName.get(key);
    const kept = !earlier || (candidate.tagged && !earlier.tagged) ? candidate : earlier;
    byName.set(key, earlier ? { ...kept, overloaded: true } : kept);
  };
  for (const statement of file.statements) {
    for (const holder of ast.isClassDeclaration(statement) ? [statement] : declarationsIn(statement)) {
      const name = holderName(holder);
      const exportName = exportNameOf(statement, name) ?? exported.get(name)?.name;
      for (const member of membersOf(holder, name, exportName))
        add(`${name} ${member.memberOf} ${member.name}`, member);
    }
    const nodes = declarationsIn(statement);
    const leading = nodes.length ? leadingComments(statement) : { comments: [], start: 0 };
    for (const [index, node] of nodes.entries()) {
      const id = ast.isExportAssignment(node) ? undefined : node.name;
      if (id && !ast.isIdentifier(id)) continue;
      const name = id?.text ?? '';
      const own = node !== statement ? leadingComments(node).comments : [];
      const comments = [...(index ? [] : leading.comments), ...own];
      const exportedAs = exportNameOf(statement, name);
      const listed = exportedAs ? undefined : exported.get(name);
      if (isUsecase && [statement, node, ...(listed?.by ?? [])].some(isInternal)) internal.add(name);
      const candidate: ToolCandidate = {
        node,
        name,
        exportName: exportedAs ?? listed?.name,
        offset: id ? id.end - name.length : leading.start,
        ...readComments(comments),
      };
      add(name, candidate);
    }
  }
  return [...byName.values()].filter(
    ({ tagged, exportName, name, memberOf }) =>
      tagged || (isUsecase && !memberOf && exportName && !internal.has(name)),
  );
}

/** Lists the values that a file declares and exports, each with its exported name. */
export function exportedValues(file: SourceFile): { node: TopLevelDeclaration; exportName: string }[] {
  const exported = localExports(file);
  return file.statements.flatMap((statement) =>
    declarationsIn(statement).flatMap((node) => {
      const exportName = exportNameOf(statement, holderName(node)) ?? exported.get(holderName(node))?.name;
      return exportName ? { node, exportName } : [];
    }),
  );
}

/** Returns the expression that gives a declaration its value, or else the declaration itself. */
export function initializerOrSelf(node: Node): Node {
  if (ast.isExportAssignment(node)) return node.expression;
  return (!ast.isBindingElement(node) && (node as { initializer?: Node }).initializer) || node;
}

function holderName(holder: Node): string {
  const { name } = holder as { name?: Node };
  return name && ast.isIdentifier(name) ? name.text : '';
}

/** Lists the named members of a class or an object literal, whether they are tagged or not. */
function membersOf(holder: Node, local: string, exportName?: string): ToolCandidate[] {
  let value = withoutCasts(initializerOrSelf(holder));
  if (ast.isCallExpression(value) && value.arguments[0] && value.expression.getText() === 'Object.freeze')
    value = withoutCasts(value.arguments[0]);
  const isClass = ast.isClassLikeDeclaration(value);
  if (!isClass && !ast.isObjectLiteralExpression(value)) return [];
  const members: Node[] = [];
  value.forEachChild((child) => void members.push(child));
  return members.filter(isMember).map((node) => {
    const isStatic = (node as ast.MethodDeclaration).modifierFlags & ast.ModifierFlags.Static;
    const memberOf = isClass && !isStatic ? 'instances' : 'object';
    return {
      node,
      memberOf,
      name: (node.name as ast.Identifier).text,
      // `register(instance)` needs no export of the class.
      exportName: exportName ?? (memberOf === 'instances' ? local : undefined),
      offset: leadingComments(node.name).start,
      ...readComments(leadingComments(node).comments),
    };
  });
}

function isMember(node: Node): node is Member {
  const isOfKind =
    ast.isMethodDeclaration(node) ||
    ast.isPropertyDeclaration(node) ||
    ast.isPropertyAssignment(node) ||
    ast.isShorthandPropertyAssignment(node);
  return isOfKind && !ast.isComputedPropertyName(node.name) && !(node.flags & ast.NodeFlags.Reparsed);
}

function readComments(
  comments: DocComment[],
): Pick<ToolCandidate, 'comment' | 'detachedComments' | 'tagged' | 'overloaded'> {
  const tagged = comments.find(({ tags }) => tags.some((tag) => resemblesToolTag(tag.name)));
  const comment =
    tagged ?? comments.findLast(({ entries }) => !entries.some(({ kind }) => kind === 'typedef'));
  return {
    comment,
    detachedComments: comments.filter((other) => other !== comment && other.tags.some(isToolTag)),
    tagged: Boolean(tagged),
    overloaded: comments.some(({ tags }) => tags.some((tag) => tag.name === 'overload')),
  };
}

function isToolTag({ name }: { name: string }): boolean {
  return TOOL_TAGS.includes(name) || name === 'internal';
}

function declarationsIn(statement: Node): TopLevelDeclaration[] {
  if (statement.flags & ast.NodeFlags.Reparsed) return [];
  if (ast.isFunctionDeclaration(statement)) return [statement];
  if (ast.isVariableStatement(statement)) return statement.declarationList.declarations.flatMap(declaredBy);
  const isNew =
    ast.isExportAssignment(statement) && !statement.isExportEquals && !ast.isIdentifier(statement.expression);
  return isNew ? [statement] : [];
}

/** Returns the declaration itself, or one element for each name that it destructures. */
function declaredBy(node: ast.VariableDeclaration | ast.BindingElement): TopLevelDeclaration[] {
  if (!node.name) return [];
  return ast.isIdentifier(node.name) ? [node] : node.name.elements.flatMap(declaredBy);
}
