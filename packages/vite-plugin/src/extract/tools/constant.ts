import * as ast from 'typescript/ast';
import { type Node, SyntaxKind } from 'typescript/ast';
import type { Resolver } from '../types/resolver.js';

const KEYWORDS = new Map<SyntaxKind, unknown>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);

/** Returns the JSON value of an expression if it is the same on every call, and otherwise undefined. */
export async function constantOf(resolver: Resolver, expression: Node): Promise<unknown> {
  const node = withoutCasts(expression);
  if (KEYWORDS.has(node.kind)) return KEYWORDS.get(node.kind);
  if (ast.isStringLiteralLikeNode(node)) return node.text;
  if (ast.isNumericLiteral(node)) return finite(Number(node.text));
  if (ast.isArrayLiteralExpression(node)) {
    const items = await Promise.all(node.elements.map((item) => constantOf(resolver, item)));
    return items.includes(undefined) ? undefined : items;
  }
  if (ast.isObjectLiteralExpression(node)) {
    const entries: [string, unknown][] = [];
    for (const property of node.properties) {
      if (!ast.isPropertyAssignment(property) || ast.isComputedPropertyName(property.name)) return undefined;
      entries.push([property.name.text, await constantOf(resolver, property.initializer)]);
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

  const type = await resolver.typeAt(node);
  if (type.isLiteralType()) return typeof type.value === 'bigint' ? undefined : finite(type.value);
  // `const LIMIT: number = 20` has no literal type, so its initializer is read. An object is not, as code may
  // change it.
  const [declaration] = ast.isPrefixUnaryExpression(node)
    ? []
    : (await resolver.meaningOf(node)).declarations;
  if (!declaration || !ast.isVariableDeclaration(declaration) || !declaration.initializer) return undefined;
  const initializer = withoutCasts(declaration.initializer);
  const isScalar = ast.isLiteralExpression(initializer) || KEYWORDS.has(initializer.kind);
  return declaration.parent.flags & ast.NodeFlags.Const && isScalar
    ? constantOf(resolver, initializer)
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
