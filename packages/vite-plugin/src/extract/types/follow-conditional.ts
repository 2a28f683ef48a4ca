import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { TypeFlags } from 'typescript/async';
import { inherit } from '../comments/doc.js';
import { mentionsTypeParameter, simplest } from './follow-named.js';
import type { Follower } from './follow.js';
import { spell, typeParameterNamed } from './names.js';
import { narrowed, type TypeArguments, type Trail } from './trail.js';

/** Takes the side that the checker takes. Where that cannot be asked, a type that hands `T` on is read as `T`. */
export async function followConditional(
  follower: Follower,
  node: ast.ConditionalTypeNode,
  scope: TypeArguments,
): Promise<Trail | undefined> {
  const { names } = follower;
  const checked = simplest({ node: node.checkType, scope });
  const limit = simplest({ node: node.extendsType, scope });
  const parameter = ast.isTypeReferenceNode(node.checkType) && typeParameterNamed(node.checkType.typeName);
  if (!mentionsTypeParameter(checked.node) && !mentionsTypeParameter(limit.node)) {
    const [type, target] = await Promise.all([names.typeAt(checked.node), names.typeAt(limit.node)]);
    const members = parameter && type.isUnionType() ? await type.getTypes() : [type];
    const fits = await Promise.all(members.map((member) => names.checker.isTypeAssignableTo(member, target)));
    if (new Set(fits).size === 1 && !(type.flags & TypeFlags.Any)) {
      return follower.follow({ node: fits[0] ? node.trueType : node.falseType, scope });
    }
  }
  const item = ast.isArrayTypeNode(node.extendsType) && inferredName(node.extendsType.elementType);
  if (item && ast.isTypeReferenceNode(node.trueType) && spell(node.trueType.typeName) === item) {
    // `T extends (infer Item)[] ? Item : …`
    const [only, ...others] = (await follower.follow(checked)).branches;
    if (only?.item && !others.length) return follower.follow(only.item);
  }
  if (!parameter || !handsOn(node, parameter)) return undefined;
  const trail = await follower.follow(checked);
  return { ...narrowed(trail), docs: trail.docs.map(inherit) };
}

function inferredName(node: Node): string | undefined {
  if (ast.isParenthesizedTypeNode(node)) return inferredName(node.type);
  return ast.isInferTypeNode(node) ? node.typeParameter.name.text : undefined;
}

function handsOn(node: Node, parameter: Node): boolean {
  if (ast.isConditionalTypeNode(node))
    return handsOn(node.trueType, parameter) || handsOn(node.falseType, parameter);
  return ast.isTypeReferenceNode(node) && typeParameterNamed(node.typeName) === parameter;
}
