import * as ast from 'typescript/ast';
import { withoutDefault } from '../comments/doc.js';
import { followProperty, templateOf } from './follow-computed.js';
import { mentionsTypeParameter, simplifyWritten } from './follow-named.js';
import type { Follower } from './follow.js';
import { type Resolver, typeParameterNamed } from './resolver.js';
import { type Branch, type TypeArguments, type Trail, unionOfTrails, type Written } from './trail.js';

/**
 * Follows `T[K]`. `Product['price']` keeps the property's comments, `Codes[number]` the item's, and `T[keyof
 * T]` all.
 */
export async function followIndexedAccess(
  follower: Follower,
  node: ast.IndexedAccessTypeNode,
  scope: TypeArguments,
): Promise<Trail | undefined> {
  const [{ branches }, keys] = await Promise.all([
    follower.follow({ node: node.objectType, scope }),
    keysOf(follower.resolver, simplifyWritten({ node: node.indexType, scope })),
  ]);
  const owners = branches.filter(({ kind }) => kind !== 'other');
  const found = await Promise.all(owners.map((owner) => followKeys(follower, owner, keys)));
  const trails = found.flat().filter((trail) => trail !== undefined);
  if (trails.length < found.flat().length) return undefined;
  if (trails.length < 2) return trails[0];
  return unionOfTrails(
    trails,
    trails.map((trail) => trail.branches[0]?.origin ?? { node, scope }),
  );
}

/** Follows each of `keys` into `owner`. `keys` is undefined if the index is `number`, `string` or not known. */
async function followKeys(
  follower: Follower,
  owner: Branch,
  keys?: string[],
): Promise<(Trail | undefined)[]> {
  const follow = async (written?: Written): Promise<Trail | undefined> => written && follower.follow(written);
  if (owner.kind === 'array') {
    const itemAt = (key: string): Written | undefined =>
      key === 'length' ? undefined : (owner.item ?? owner.elements?.[Number(key)]);
    // A spread element stands for its items and not for one value, so a tuple with one is not followed by
    // element.
    const elements = owner.elements?.some(({ node }) => isSpread(node)) ? undefined : owner.elements;
    return Promise.all((keys?.map(itemAt) ?? elements ?? [owner.item]).map(follow));
  }
  // An opaque object, such as `typeof CODES`, has no written value types, so its keys are not followed one by
  // one.
  if (!keys || (owner.kind === 'opaque' && keys.length > 1)) return [await follow(owner.value)];
  return Promise.all(
    keys.map(async (key) => {
      const symbol = await (await follower.resolver.typeAt(owner.node)).getProperty(key);
      if (!symbol) return follow(await templateOf(follower, owner, key));
      const trail = await followProperty(follower, symbol, owner);
      const fromOwner = (branch: Branch): Branch =>
        branch.kind === 'opaque' && owner.kind === 'opaque'
          ? { ...branch, source: owner.source ?? owner }
          : branch;
      return { ...trail, docs: trail.docs.map(withoutDefault), branches: trail.branches.map(fromOwner) };
    }),
  );
}

async function keysOf(resolver: Resolver, { node, scope }: Written): Promise<string[] | undefined> {
  if (ast.isLiteralTypeNode(node)) return [(node.literal as ast.StringLiteral).text];
  const parameter = ast.isTypeReferenceNode(node) && typeParameterNamed(node.typeName);
  const given = parameter && scope.get(parameter);
  if (typeof given === 'string') return [given];
  if (ast.isTypeOperatorNode(node)) {
    const operand = simplifyWritten({ node: node.type, scope }).node;
    const symbols = mentionsTypeParameter(operand)
      ? []
      : await (await resolver.typeAt(operand)).getProperties();
    return symbols.length ? symbols.map(({ name }) => name) : undefined;
  }
  if (mentionsTypeParameter(node)) return undefined;
  const type = await resolver.typeAt(node);
  const members = type.isUnionType() ? await type.getTypes() : [type];
  const keys = members.flatMap((member) => (member.isLiteralType() ? String(member.value) : []));
  return keys.length === members.length ? keys : undefined;
}

export function isSpread(node: ast.Node): boolean {
  return ast.isRestTypeNode(node) || (ast.isNamedTupleMember(node) && Boolean(node.dotDotDotToken));
}
