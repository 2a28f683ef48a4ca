import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { type Doc, isEmptyDoc, withoutDefault } from '../comments/doc.js';
import { docsOf } from '../comments/docs-of.js';
import { isLibraryFile } from '../compiler/source.js';
import { followBuiltIn } from './follow-built-in.js';
import type { Follower } from './follow.js';
import { annotationOf, type Resolver, dottedName, typeParameterNamed, typeParametersOf } from './resolver.js';
import { queryInArguments } from './schema-query.js';
import {
  trailEndingAt,
  intersectionOfTrails,
  NO_SCOPE,
  type TypeArguments,
  type Trail,
  withDocs,
  type Written,
} from './trail.js';

/** Follows a type's name to its declaration, and binds its type arguments on the way. */
export async function followReference(follower: Follower, written: Written, name: Node): Promise<Trail> {
  const parameter = typeParameterNamed(name);
  if (parameter) {
    const given = written.scope.get(parameter);
    if (typeof given === 'object') return follower.follow(given);
    const limit =
      given === undefined && ast.isFunctionLikeDeclaration(parameter.parent) && parameter.constraint;
    return limit ? follower.follow({ node: limit, scope: written.scope }) : trailEndingAt(written, 'opaque');
  }

  const { resolver } = follower;
  const meaning = await resolver.meaningOfType(name);
  const nodes = (written.node as ast.TypeReferenceNode).typeArguments ?? [];
  const given = nodes.map((node) => simplifyWritten({ node, scope: written.scope }));
  const declarations = meaning.declarations.filter(declaresType);
  let trail: Trail;
  if (meaning.builtIn) {
    trail = await followBuiltIn(follower, written, meaning.name, given);
  } else if (!declarations.length) {
    trail = trailEndingAt(written, 'opaque');
    if (!meaning.declarations.length && (await resolver.typeAt(written.node)).isErrorType()) {
      trail.unresolved = dottedName(name);
    }
  } else if (
    given.some(({ node }) => ast.isTypeQueryNode(node)) &&
    isLibraryFile(declarations[0]!.getSourceFile().fileName)
  ) {
    // In `z.infer<typeof schema>`, the rules are in the schema, so the library's own types are not followed.
    trail = trailEndingAt(written, 'opaque', { query: queryInArguments(name, given) });
  } else {
    const scope = bindTypeArguments(declarations, given);
    trail = await (scope.size
      ? followDeclarations(follower, declarations, scope)
      : follower.followShared(declarations));
  }
  if (trail.unresolved || !nodes.length) return trail;
  return { ...trail, unresolved: await unresolvedWithin(resolver, nodes) };
}

export async function followDeclarations(
  follower: Follower,
  nodes: Node[],
  scope: TypeArguments,
): Promise<Trail> {
  const written = { node: nodes[0]!, scope };
  const docs = nodes.flatMap(docsOf).map(withoutDefault);
  const aliased = annotationOf(written.node);
  if (aliased) {
    // The description on a helper such as `DeepPartial<T>` explains the helper, and not the value.
    const isOperator = typeParametersOf(written.node).length > 0 && !ast.isTypeLiteralNode(aliased);
    const own = isOperator ? docs.map((doc) => ({ ...doc, description: '' })) : docs;
    return withDocs(
      own.filter((doc) => !isEmptyDoc(doc)),
      await follower.follow({ node: aliased, scope }),
    );
  }
  if (ast.isEnumDeclaration(written.node)) return withDocs(docs, trailEndingAt(written, 'other'));

  const bases = nodes
    .flatMap((node) => [...((node as ast.InterfaceDeclaration).heritageClauses ?? [])])
    .filter(({ token }) => token === ast.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => [...types]);
  if (!bases.length) return withDocs(docs, trailEndingAt(written, 'object'));
  const trails = await Promise.all(bases.map((node) => follower.follow({ node, scope })));
  // `interface Order extends z.infer<typeof schema> {}` is only another name for the schema's type.
  const addsNothing = nodes.every((node) => !(node as ast.InterfaceDeclaration).members.length);
  if (addsNothing && !trails[1] && trails[0]!.branches[0]?.query) return withDocs(docs, trails[0]!);
  const whole = intersectionOfTrails(written, [trailEndingAt(written, 'object'), ...trails]);
  // A base's description does not describe the subtype. Its tags may not hold once keys are added, so they
  // only warn.
  const ofBases = whole.docs.flatMap((doc) => (doc.tags.length ? doc : (doc.unfollowed ?? [])));
  const unfollowed = ofBases.map((doc): Doc => ({
    file: doc.file,
    description: '',
    tags: [],
    unfollowed: [doc],
  }));
  return { ...whole, docs: [...docs, ...unfollowed] };
}

export function declaresType(node: Node): boolean {
  return (
    ast.isTypeAliasDeclaration(node) ||
    node.kind === ast.SyntaxKind.JSTypeAliasDeclaration ||
    ast.isInterfaceDeclaration(node) ||
    ast.isClassDeclaration(node) ||
    ast.isEnumDeclaration(node)
  );
}

/**
 * Finds a name in these types that resolves to nothing. Unnoticed, `Omit<Gone, 'id'>` would accept any
 * object.
 */
export async function unresolvedWithin(
  resolver: Resolver,
  nodes: readonly Node[],
): Promise<string | undefined> {
  const references: ast.TypeReferenceNode[] = [];
  const visit = (node: Node): void => {
    if (ast.isTypeReferenceNode(node) && !typeParameterNamed(node.typeName)) references.push(node);
    // A type literal's members are checked when they are read, so a member that is omitted causes no error.
    if (!ast.isTypeLiteralNode(node)) node.forEachChild(visit);
  };
  nodes.forEach(visit);
  for (const reference of references) {
    const { builtIn, declarations } = await resolver.meaningOfType(reference.typeName);
    if (builtIn || declarations.length) continue;
    if ((await resolver.typeAt(reference)).isErrorType()) return dottedName(reference.typeName);
  }
  return undefined;
}

/**
 * Replaces a lone type parameter with its argument, and drops a scope that is not used. A recursive generic
 * type then reaches an equal scope again, and its recursion can be recognised.
 */
export function simplifyWritten(written: Written): Written {
  const { node, scope } = written;
  if (!scope.size) return written;
  const parameter = ast.isTypeReferenceNode(node) && typeParameterNamed(node.typeName);
  const given = parameter && scope.get(parameter);
  if (typeof given === 'object') return given;
  return mentionsTypeParameter(node) ? written : { node, scope: NO_SCOPE };
}

export function mentionsTypeParameter(node: Node): boolean {
  if (ast.isInferTypeNode(node) || (ast.isTypeReferenceNode(node) && typeParameterNamed(node.typeName)))
    return true;
  return Boolean(node.forEachChild(mentionsTypeParameter));
}

function bindTypeArguments(declarations: Node[], given: Written[]): TypeArguments {
  const scope = new Map<Node, Written>();
  for (const declaration of declarations) {
    typeParametersOf(declaration).forEach((parameter, index) => {
      const { defaultType } = parameter;
      const argument =
        given[index] ?? (defaultType && simplifyWritten({ node: defaultType, scope: new Map(scope) }));
      if (argument) scope.set(parameter, argument);
    });
  }
  return scope;
}
