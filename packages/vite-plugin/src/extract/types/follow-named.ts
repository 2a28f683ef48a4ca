import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { type Doc, isEmpty, withoutDefault } from '../comments/doc.js';
import { docsOf } from '../comments/docs-of.js';
import { isLibrary } from '../compiler/source.js';
import { followBuiltIn } from './follow-built-in.js';
import type { Follower } from './follow.js';
import { annotationOf, type Names, spell, typeParameterNamed, typeParametersOf } from './names.js';
import { queryInArguments } from './schema-query.js';
import {
  endAt,
  intersect,
  NO_SCOPE,
  type TypeArguments,
  type Trail,
  withDocs,
  type Written,
} from './trail.js';

/** Follows a name with its type arguments. */
export async function followReference(follower: Follower, written: Written, name: Node): Promise<Trail> {
  const parameter = typeParameterNamed(name);
  if (parameter) {
    const given = written.scope.get(parameter);
    if (typeof given === 'object') return follower.follow(given);
    const limit =
      given === undefined && ast.isFunctionLikeDeclaration(parameter.parent) && parameter.constraint;
    return limit ? follower.follow({ node: limit, scope: written.scope }) : endAt(written, 'opaque');
  }

  const { names } = follower;
  const meaning = await names.ofType(name);
  const nodes = (written.node as ast.TypeReferenceNode).typeArguments ?? [];
  const given = nodes.map((node) => simplest({ node, scope: written.scope }));
  const declarations = meaning.declarations.filter(declaresType);
  let trail: Trail;
  if (meaning.builtIn) {
    trail = await followBuiltIn(follower, written, meaning.name, given);
  } else if (!declarations.length) {
    trail = endAt(written, 'opaque');
    if (!meaning.declarations.length && (await names.typeAt(written.node)).isErrorType()) {
      trail.unresolved = spell(name);
    }
  } else if (
    given.some(({ node }) => ast.isTypeQueryNode(node)) &&
    isLibrary(declarations[0]!.getSourceFile().fileName)
  ) {
    // In `z.infer<typeof schema>`, the author's words are in the schema, and none in the library.
    trail = endAt(written, 'opaque', { query: queryInArguments(name, given) });
  } else {
    const scope = bind(declarations, given);
    trail = await (scope.size
      ? followDeclarations(follower, declarations, scope)
      : follower.followShared(declarations));
  }
  if (trail.unresolved || !nodes.length) return trail;
  return { ...trail, unresolved: await unresolvedWithin(names, nodes) };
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
    // The comment on `DeepPartial<T>` or `Nullable<T>` speaks of the type, and not of the value.
    const isOperator = typeParametersOf(written.node).length > 0 && !ast.isTypeLiteralNode(aliased);
    const own = isOperator ? docs.map((doc) => ({ ...doc, description: '' })) : docs;
    return withDocs(
      own.filter((doc) => !isEmpty(doc)),
      await follower.follow({ node: aliased, scope }),
    );
  }
  if (ast.isEnumDeclaration(written.node)) return withDocs(docs, endAt(written, 'other'));

  const bases = nodes
    .flatMap((node) => [...((node as ast.InterfaceDeclaration).heritageClauses ?? [])])
    .filter(({ token }) => token === ast.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => [...types]);
  if (!bases.length) return withDocs(docs, endAt(written, 'object'));
  const trails = await Promise.all(bases.map((node) => follower.follow({ node, scope })));
  // `interface Order extends z.infer<typeof schema> {}` only names that type.
  const addsNothing = nodes.every((node) => !(node as ast.InterfaceDeclaration).members.length);
  if (addsNothing && !trails[1] && trails[0]!.branches[0]?.query) return withDocs(docs, trails[0]!);
  const whole = intersect(written, [endAt(written, 'object'), ...trails]);
  // A base's description is not the subtype's, and its own tags may not hold once keys are added.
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

/** A name within these types that stands for nothing. The checker would read `Omit<Gone, 'id'>` as any object. */
export async function unresolvedWithin(names: Names, nodes: readonly Node[]): Promise<string | undefined> {
  const references: ast.TypeReferenceNode[] = [];
  const visit = (node: Node): void => {
    if (ast.isTypeReferenceNode(node) && !typeParameterNamed(node.typeName)) references.push(node);
    // Members are read in their turn, unless they are left out.
    if (!ast.isTypeLiteralNode(node)) node.forEachChild(visit);
  };
  nodes.forEach(visit);
  for (const reference of references) {
    const { builtIn, declarations } = await names.ofType(reference.typeName);
    if (builtIn || declarations.length) continue;
    if ((await names.typeAt(reference)).isErrorType()) return spell(reference.typeName);
  }
  return undefined;
}

/** Sees through a type parameter that is only handed on, so that a recursive generic meets the same scope again. */
export function simplest(written: Written): Written {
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

function bind(declarations: Node[], given: Written[]): TypeArguments {
  const scope = new Map<Node, Written>();
  for (const declaration of declarations) {
    typeParametersOf(declaration).forEach((parameter, index) => {
      const { defaultType } = parameter;
      const argument =
        given[index] ?? (defaultType && simplest({ node: defaultType, scope: new Map(scope) }));
      if (argument) scope.set(parameter, argument);
    });
  }
  return scope;
}
