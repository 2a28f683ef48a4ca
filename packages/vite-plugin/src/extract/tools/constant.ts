import * as ast from 'typescript/ast';
import { type Node, SyntaxKind } from 'typescript/ast';
import type { Names } from '../types/names.js';

const KEYWORDS = new Map<SyntaxKind, unknown>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);

/** The JSON value of an expression, if it is the same on every call. Otherwise undefined. */
export async function constantOf(names: Names, expression: Node): Promise<unknown> {
  const node = withoutCasts(expression);
  if (KEYWORDS.has(node.kind)) return KEYWORDS.get(node.kind);
  if (ast.isStringLiteralLikeNode(node)) return node.text;
  if (ast.isNumericLiteral(node)) return finite(Number(node.text));
  if (ast.isArrayLiteralExpression(node)) {
    const items = await Promise.all(node.elements.map((item) => constantOf(names, item)));
    return items.includes(undefined) ? undefined : items;
  }
  if (ast.isObjectLiteralExpression(node)) {
    const entries: [string, unknown][] = [];
    for (const property of node.properties) {
      if (!ast.isPropertyAssignment(property) || ast.isComputedPropertyName(property.name)) return undefined;
      entries.push([property.name.text, await constantOf(names, property.initializer)]);
    }
    return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
  }
  if (
    !ast.isIdentifier(node) &&
    !ast.isPropertyAccessExpression(node) &&
    !ast.isPrefixUnaryExpression(node)
  ) {
    return undefined;
  }

  const type = await names.typeAt(node);
  if (type.isLiteralType()) return typeof type.value === 'bigint' ? undefined : finite(type.value);
  // `const LIMIT: number = 20`. An object behind a constant may still be changed.
  const [declaration] = ast.isPrefixUnaryExpression(node) ? [] : (await names.of(node)).declarations;
  if (!declaration || !ast.isVariableDeclaration(declaration) || !declaration.initializer) return undefined;
  const initializer = withoutCasts(declaration.initializer);
  const isScalar = ast.isLiteralExpression(initializer) || KEYWORDS.has(initializer.kind);
  return declaration.parent.flags & ast.NodeFlags.Const && isScalar
    ? constantOf(names, initializer)
    : undefined;
}

export function withoutCasts(node: Node): Node {
  const isWrapper =
    ast.isParenthesizedExpression(node) ||
    ast.isAsExpression(node) ||
    ast.isSatisfiesExpression(node) ||
    ast.isNonNullExpression(node);
  return isWrapper ? withoutCasts(node.expression) : node;
}

function finite(value: unknown): unknown {
  return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
}
