import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { CheckFlags, type Symbol, SymbolFlags } from 'typescript/async';
import { type Doc, asInherited, withoutDefault } from '../comments/doc.js';
import { docsOf } from '../comments/docs-of.js';
import { mentionsTypeParameter } from './follow-named.js';
import type { Follower } from './follow.js';
import { annotationOf, typeParameterNamed } from './resolver.js';
import {
  type Branch,
  trailEndingAt,
  intersectionOfTrails,
  NO_SCOPE,
  asReshaped,
  type TypeArguments,
  type Trail,
  withDocs,
  type Written,
} from './trail.js';

/** Follows one property of an object. `owner` is how the object was written, which gives its type arguments. */
export async function followProperty(follower: Follower, symbol: Symbol, owner?: Branch): Promise<Trail> {
  const declarations = await follower.resolver.declarationsOf(symbol);
  // Under `Partial` and similar types, leaving a value out has a meaning, so its `@default` must not fill it
  // in.
  const isAsWritten = !(symbol.checkFlags & (CheckFlags.Mapped | CheckFlags.SyntheticProperty));
  const docs = declarations.flatMap(docsOf).map((doc) => (isAsWritten ? doc : withoutDefault(doc)));
  const isMapped = owner && symbol.checkFlags & CheckFlags.Mapped;
  const template = isMapped && (await templateOf(follower, owner, symbol.name, !declarations.length));
  if (template) {
    // The property's tags are removed here. If the mapped type keeps the value, following its `T[K]` finds
    // them again.
    const mayKeep = mentionsTypeParameter(template.node);
    const notes = docs.map((doc) => ({ ...doc, tags: [], unfollowed: mayKeep ? [doc] : [] }));
    return withDocs(notes, await follower.follow(template));
  }

  const scope = owner?.scope ?? NO_SCOPE;
  const written = declarations.flatMap((node) => {
    const type = annotationOf(node);
    return type ? [{ node: type, scope }] : [];
  });
  const trails = await Promise.all(written.map((type) => follower.follow(type)));
  let trail = trails.length > 1 ? intersectionOfTrails(written[0]!, trails) : trails[0];
  trail ??= declarations[0]
    ? trailEndingAt({ node: declarations[0], scope }, 'opaque')
    : { docs: [], branches: [] };
  trail = withDocs(docs, trail);
  const overridden = declarations[0] ? await docsInBases(follower, declarations[0], symbol.name, scope) : [];
  if (overridden.length) trail = { ...trail, docs: [...trail.docs, ...overridden] };
  return symbol.flags & SymbolFlags.Transient ? { ...trail, docs: trail.docs.map(asInherited) } : trail;
}

/**
 * Finds the comments on the same member in the base types. Their tags still apply, as a subtype can only
 * narrow it.
 */
async function docsInBases(
  follower: Follower,
  member: Node,
  name: string,
  scope: TypeArguments,
): Promise<Doc[]> {
  const docs: Doc[] = [];
  for (const { types } of (member.parent as Partial<ast.InterfaceDeclaration>).heritageClauses ?? []) {
    for (const base of types) {
      const symbol = await (await follower.resolver.typeAt(base)).getProperty(name);
      if (!symbol) continue;
      const [owner] = (await follower.follow({ node: base, scope })).branches;
      const trail = await followProperty(follower, symbol, owner);
      const [only, ...others] = trail.branches.filter(({ kind }) => kind !== 'other');
      docs.push(...trail.docs, ...(only && !others.length ? only.docs : []));
    }
  }
  return docs.map(withoutDefault).map(asInherited);
}

/** Returns the type that a mapped type or a `Record` writes for the value of the key `name`. */
export async function templateOf(
  follower: Follower,
  owner: Branch,
  name: string,
  isNewKey = false,
): Promise<Written | undefined> {
  const { node, scope, value, parts } = owner;
  if (ast.isMappedTypeNode(node) && node.type && !node.nameType) {
    return { node: node.type, scope: new Map(scope).set(node.typeParameter, name) };
  }
  // With an `as` clause, we cannot know which key was renamed to `name`, so the key's type parameter stays
  // unbound.
  if (ast.isMappedTypeNode(node) && node.type && isNewKey) return { node: node.type, scope };
  if (!parts) return value;
  for (const part of parts) {
    const template = await templateOf(follower, part, name, isNewKey);
    if (template && (await (await follower.resolver.typeAt(part.origin.node)).getProperty(name)))
      return template;
  }
  return undefined;
}

/**
 * Follows a mapped type. Like the checker, it leaves a primitive `T` in `keyof T` as it is, and maps an
 * array's items.
 */
export async function followMapped(
  follower: Follower,
  node: ast.MappedTypeNode,
  scope: TypeArguments,
): Promise<Trail> {
  const mapped = trailEndingAt({ node, scope }, 'object');
  const keys = node.typeParameter.constraint;
  const source = keys && ast.isTypeOperatorNode(keys) && ast.isTypeReferenceNode(keys.type) && keys.type;
  if (!source || !node.type || !typeParameterNamed(source.typeName)) return mapped;
  const trail = await follower.follow({ node: source, scope });
  const at = (key: number): Written => ({
    node: node.type!,
    scope: new Map(scope).set(node.typeParameter, String(key)),
  });
  const kept = trail.branches.flatMap((branch): Branch[] => {
    if (branch.kind === 'object') return [];
    if (branch.kind !== 'array') return [branch];
    return [
      {
        ...branch,
        node,
        scope,
        item: branch.item && at(0),
        elements: branch.elements?.map((_, index) => at(index)),
      },
    ];
  });
  if (kept.length === trail.branches.length && kept.every(({ kind }) => kind !== 'opaque'))
    return { ...trail, branches: kept };
  return asReshaped({
    ...trail,
    branches: [...mapped.branches, ...kept.filter(({ kind }) => kind !== 'opaque')],
  });
}
