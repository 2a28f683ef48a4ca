// Where a written type cannot be followed, this finds the rules that lie behind it, so that none is lost in silence.
import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import type { Doc } from '../comments/doc.js';
import { docsOf, placeOf } from '../comments/docs-of.js';
import { isLibrary, remember } from '../compiler/source.js';
import { declaresType } from './follow-named.js';
import { annotationOf, type Names, spell, typeParameterNamed } from './names.js';
import { queryInProperty } from './schema-query.js';
import { sidesOf } from './standard-schema.js';
import { type Branch, NO_SCOPE, type TypeArguments, type Written } from './trail.js';

/** The alternatives, and the sides of intersections, at which following stopped. */
export function deadEnds(branches: Branch[]): Written[] {
  return branches.flatMap((branch) => {
    if (branch.parts) return deadEnds(branch.parts);
    return branch.kind === 'opaque' ? (branch.source ?? branch) : [];
  });
}

/** Notes on the tags and the Standard Schemas that these types mention, at any remove. */
export async function rulesBehind(names: Names, ends: Written[]): Promise<Doc[]> {
  const tagged: Doc[] = [];
  const notes: Doc[] = [];
  const seen = new Map<Node, Set<TypeArguments>>();
  const blank = { file: ends[0]!.node.getSourceFile(), description: '', tags: [] };

  /** A schema within a member is read with that member, so only one outside any is unused. */
  const visit = async ({ node, scope }: Written, isInMember: boolean): Promise<void> => {
    // A library's own declarations are passed over, but its type parameters lead back to the project's types.
    const isForeign = isLibrary(node.getSourceFile().fileName);
    const scopes = remember(seen, node, () => new Set<TypeArguments>());
    if (scopes.has(scope) || (isForeign && !scope.size)) return;
    scopes.add(scope);
    const isMember = ast.isPropertySignatureDeclaration(node) || ast.isPropertyDeclaration(node);
    if (!isForeign && (isMember || declaresType(node)))
      tagged.push(...docsOf(node).filter(({ tags }) => tags.length));
    const next = (child: Node, within = scope): Promise<void> =>
      visit({ node: child, scope: within }, isInMember || isMember);

    if (ast.isTypeQueryNode(node)) {
      const name = queryInProperty(node)?.name ?? node.exprName;
      if (!isInMember && (await sidesOf(names, name)))
        notes.push({ ...blank, unusedSchema: { ...placeOf(name), name: spell(name) } });
      for (const declaration of (await names.of(name)).declarations)
        for (const type of annotationsOf(declaration)) await next(type, NO_SCOPE);
      return;
    }
    const name = typeNameOf(node);
    const parameter = name && typeParameterNamed(name);
    const given = parameter && scope.get(parameter);
    if (typeof given === 'object') await next(given.node, given.scope);
    if (name && !parameter && !isForeign)
      for (const declaration of (await names.ofType(name)).declarations) await next(declaration, NO_SCOPE);

    const children: Node[] = [];
    node.forEachChild((child) => void (ast.isBlock(child) || children.push(child)));
    for (const child of children) await next(child);
  };

  // A declaration without a type is no written type, and what its code mentions says little of its value.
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
