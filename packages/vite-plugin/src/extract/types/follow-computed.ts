import * as ast from 'typescript/ast';
import { CheckFlags, type Symbol, SymbolFlags } from 'typescript/async';
import { inherit, withoutDefault } from '../comments/doc.js';
import { docsOf } from '../comments/docs-of.js';
import { simplest } from './follow-named.js';
import type { Follower } from './follow.js';
import { annotationOf, typeParameterNamed } from './names.js';
import {
  type Branch,
  endAt,
  intersect,
  NO_SCOPE,
  reshaped,
  type Scope,
  type Trail,
  withDocs,
  type Written,
} from './trail.js';

/** The trail of one property of an object, which `owner` may say more about. */
export async function followProperty(follower: Follower, symbol: Symbol, owner?: Branch): Promise<Trail> {
  const declarations = await follower.names.declarationsOf(symbol);
  // Under `Partial` and its kin, a value that is left out must stay out.
  const isAsWritten = !(symbol.checkFlags & (CheckFlags.Mapped | CheckFlags.SyntheticProperty));
  const docs = declarations.flatMap(docsOf).map((doc) => (isAsWritten ? doc : withoutDefault(doc)));
  const isMapped = owner && symbol.checkFlags & CheckFlags.Mapped;
  const template = isMapped && (await templateOf(follower, owner, symbol.name));
  if (template) {
    // The key's own tags come back through `T[K]`, if the template keeps the value.
    const trail = await follower.follow(template);
    return withDocs(
      docs.map((doc) => ({ ...doc, tags: [] })),
      trail,
    );
  }

  const scope = owner?.scope ?? NO_SCOPE;
  const written = declarations.flatMap((node) => {
    const type = annotationOf(node);
    return type ? [{ node: type, scope }] : [];
  });
  const trails = await Promise.all(written.map((type) => follower.follow(type)));
  let trail = trails.length > 1 ? intersect(written[0]!, trails) : trails[0];
  trail ??= declarations[0] ? endAt({ node: declarations[0], scope }, 'opaque') : { docs: [], branches: [] };
  trail = withDocs(docs, trail);
  return symbol.flags & SymbolFlags.Transient ? { ...trail, docs: trail.docs.map(inherit) } : trail;
}

/** What a mapped type or a `Record` writes as the value of the key `name`. */
async function templateOf(follower: Follower, owner: Branch, name: string): Promise<Written | undefined> {
  const { node, scope, value, parts } = owner;
  if (ast.isMappedTypeNode(node) && node.type && !node.nameType) {
    return { node: node.type, scope: new Map(scope).set(node.typeParameter, name) };
  }
  if (!parts) return value;
  for (const part of parts) {
    const template = await templateOf(follower, part, name);
    if (template && (await (await follower.names.typeAt(part.origin.node)).getProperty(name)))
      return template;
  }
  return undefined;
}

/** A type that maps over `keyof T` leaves a primitive `T` as it is, and maps the items of an array. */
export async function followMapped(
  follower: Follower,
  node: ast.MappedTypeNode,
  scope: Scope,
): Promise<Trail> {
  const mapped = endAt({ node, scope }, 'object');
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
  return reshaped({
    ...trail,
    branches: [...mapped.branches, ...kept.filter(({ kind }) => kind !== 'opaque')],
  });
}

/** `Product['price']` keeps the property's comments, and `Codes[number]` those of the item. */
export async function followIndexedAccess(
  follower: Follower,
  node: ast.IndexedAccessTypeNode,
  scope: Scope,
): Promise<Trail | undefined> {
  const { branches } = await follower.follow({ node: node.objectType, scope });
  const [owner, ...others] = branches.filter(({ kind }) => kind !== 'other');
  if (!owner || others.length) return undefined;
  const key = keyOf(simplest({ node: node.indexType, scope }));
  if (owner.kind === 'array') {
    const item = key === 'length' ? undefined : (owner.item ?? owner.elements?.[Number(key)]);
    return item && follower.follow(item);
  }
  if (key === undefined) return owner.value && follower.follow(owner.value);
  const symbol = await (await follower.names.typeAt(owner.node)).getProperty(key);
  if (symbol) {
    const trail = await followProperty(follower, symbol, owner);
    return { ...trail, docs: trail.docs.map(withoutDefault) };
  }
  const template = await templateOf(follower, owner, key);
  return template && follower.follow(template);
}

function keyOf({ node, scope }: Written): string | undefined {
  if (ast.isLiteralTypeNode(node)) return (node.literal as ast.StringLiteral).text;
  const parameter = ast.isTypeReferenceNode(node) && typeParameterNamed(node.typeName);
  const given = parameter && scope.get(parameter);
  return typeof given === 'string' ? given : undefined;
}
