// A type is evident when its syntax alone gives its shape. Most are, and reading them needs no question to
// the compiler.
import { type Node, NodeFlags, SyntaxKind } from 'typescript/ast';
import type * as ast from 'typescript/ast';
import { docsOf } from '../comments/docs-of.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import { withoutDocs, type Property, type Shape } from './shape.js';

const KEYWORDS = new Map<SyntaxKind, Shape>([
  [SyntaxKind.StringKeyword, { kind: 'string' }],
  [SyntaxKind.NumberKeyword, { kind: 'number' }],
  [SyntaxKind.BooleanKeyword, { kind: 'boolean' }],
  [SyntaxKind.VoidKeyword, { kind: 'undefined' }],
]);

/** Returns the shape of a keyword such as `string`, a union of string literals, or an array of these. */
export function evidentShape(node: Node): Shape | undefined {
  const { kind } = node;
  if (kind === SyntaxKind.ArrayType) {
    const item = evidentShape((node as ast.ArrayTypeNode).elementType);
    return item && { kind: 'array', elements: [], rest: withoutDocs(item) };
  }
  if (kind !== SyntaxKind.UnionType) return KEYWORDS.get(kind);
  const words = new Set<string>();
  for (const member of (node as ast.UnionTypeNode).types) {
    const literal =
      member.kind === SyntaxKind.LiteralType ? (member as ast.LiteralTypeNode).literal : undefined;
    if (literal?.kind !== SyntaxKind.StringLiteral) return undefined;
    words.add((literal as ast.StringLiteral).text);
  }
  return { kind: 'union', members: [...words].map((value) => withoutDocs({ kind: 'literal', value })) };
}

/**
 * Returns the members of an interface or a type literal, if all are annotated properties with ordinary names.
 */
export function plainMembersOf(node: Node): Map<string, ast.PropertySignatureDeclaration> | undefined {
  if (node.kind !== SyntaxKind.InterfaceDeclaration && node.kind !== SyntaxKind.TypeLiteral) return undefined;
  // JavaScript is left out, because the checker gives an error type for JSDoc's own syntax, such as `?string`
  // or `*`.
  if (node.flags & NodeFlags.JavaScriptFile) return undefined;
  const members = new Map<string, ast.PropertySignatureDeclaration>();
  for (const member of (node as ast.TypeLiteralNode).members) {
    if (member.kind !== SyntaxKind.PropertySignature) return undefined;
    const { name, type } = member as ast.PropertySignatureDeclaration;
    if (!type || name.kind !== SyntaxKind.Identifier || name.text.startsWith('_')) return undefined;
    members.set(name.text, member as ast.PropertySignatureDeclaration);
  }
  return members.size && !members.has('toJSON') ? members : undefined;
}

export async function readPlainMembers(
  reader: TypeReader,
  members: Map<string, ast.PropertySignatureDeclaration>,
  route: TypeRoute,
): Promise<Property[]> {
  const properties: Property[] = [];
  const reading: Promise<void>[] = [];
  for (const [name, declaration] of members) {
    const optional = declaration.postfixToken?.kind === SyntaxKind.QuestionToken;
    const shape = evidentShape(declaration.type!);
    const property: Property = { shape: shape!, docs: docsOf(declaration), name, optional, declaration };
    properties.push(property);
    if (shape) continue;
    reading.push(
      reader.readAnnotation(declaration.type!, route).then((value) => {
        property.shape = value.shape;
        property.docs = [...property.docs, ...value.docs];
      }),
    );
  }
  if (reading.length) await Promise.all(reading);
  return properties;
}
