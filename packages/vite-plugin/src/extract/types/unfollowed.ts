// Where a written type cannot be followed, this file finds the rules behind it, so that the build can warn of
// them.
import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import type { Doc } from '../comments/doc.js';
import { docsOf, placeOfNode } from '../comments/docs-of.js';
import { getOrCreate } from '../../get-or-create.js';
import { isLibraryFile } from '../compiler/source.js';
import { declaresType } from './follow-named.js';
import { annotationOf, type Resolver, dottedName, typeParameterNamed } from './resolver.js';
import { queryInProperty } from './schema-query.js';
import { inputAndOutputOf } from './standard-schema.js';
import { type Branch, NO_SCOPE, type TypeArguments, type Written } from './trail.js';

/** Lists the alternatives, and the sides of intersections, at which following stopped. */
export function deadEnds(branches: Branch[]): Written[] {
  return branches.flatMap((branch) => {
    if (branch.parts) return deadEnds(branch.parts);
    return branch.kind === 'opaque' ? (branch.source ?? branch) : [];
  });
}

/** Finds the tags and Standard Schemas that these types mention, directly or through other types. */
export async function rulesBehind(resolver: Resolver, ends: Written[]): Promise<Doc[]> {
  const tagged: Doc[] = [];
  const notes: Doc[] = [];
  const seen = new Map<Node, Set<TypeArguments>>();
  const blank = { file: ends[0]!.node.getSourceFile(), description: '', tags: [] };

  /**
   * A schema inside a member is used when that member is read, so only a schema outside any member counts as
   * unused.
   */
  const visit = async ({ node, scope }: Written, isInMember: boolean): Promise<void> => {
    // A library's own declarations are passed over, but its type parameters lead back to the project's types.
    const isFromLibrary = isLibraryFile(node.getSourceFile().fileName);
    const scopes = getOrCreate(seen, node, () => new Set<TypeArguments>());
    if (scopes.has(scope) || (isFromLibrary && !scope.size)) return;
    scopes.add(scope);
    const isMember = ast.isPropertySignatureDeclaration(node) || ast.isPropertyDeclaration(node);
    if (!isFromLibrary && (isMember || declaresType(node)))
      tagged.push(...docsOf(node).filter(({ tags }) => tags.length));
    const next = (child: Node, within = scope): Promise<void> =>
      visit({ node: child, scope: within }, isInMember || isMember);

    if (ast.isTypeQueryNode(node)) {
      const name = queryInProperty(node)?.name ?? node.exprName;
      if (!isInMember && (await inputAndOutputOf(resolver, name)))
        notes.push({ ...blank, unusedSchema: { ...placeOfNode(name), name: dottedName(name) } });
      for (const declaration of (await resolver.meaningOf(name)).declarations)
        for (const type of annotationsOf(declaration)) await next(type, NO_SCOPE);
      return;
    }
    const name = typeNameOf(node);
    const parameter = name && typeParameterNamed(name);
    const given = parameter && scope.get(parameter);
    if (typeof given === 'object') await next(given.node, given.scope);
    if (name && !parameter && !isFromLibrary)
      for (const declaration of (await resolver.meaningOfType(name)).declarations)
        await next(declaration, NO_SCOPE);

    const children: Node[] = [];
    node.forEachChild((child) => void (ast.isBlock(child) || children.push(child)));
    for (const child of children) await next(child);
  };

  // An unannotated declaration is skipped, because the types that its code mentions say little about its
  // value.
  for (const end of ends) if (ast.isTypeNode(end.node)) await visit(end, false);
  return tagged.length ? [...notes, { ...blank, unfollowed: tagged }] : notes;
}

function typeNameOf(node: Node): Node | undefined {
  if (ast.isTypeReferenceNode(node)) return node.typeName;
  if (ast.isImportTypeNode(node)) return node.qualifier;
  return ast.isExpressionWithTypeArguments(node) ? node.expression : undefined;
}

function annotationsOf(declaration: Node): Node[] {
  const parameters = ast.isFunctionLikeDeclaration(declaration) ? declaration.parameters : [];
  return [declaration, ...parameters].flatMap((node) => annotationOf(node) ?? []);
}
