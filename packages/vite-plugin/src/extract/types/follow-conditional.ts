import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { TypeFlags } from 'typescript/async';
import { asInherited } from '../comments/doc.js';
import { mentionsTypeParameter, simplifyWritten } from './follow-named.js';
import type { Follower } from './follow.js';
import { dottedName, typeParameterNamed } from './resolver.js';
import { withoutSchemaQueries, type TypeArguments, type Trail } from './trail.js';

/**
 * Follows the side of a conditional type that the checker takes. If the checker cannot be asked, a
 * conditional type that may yield its own `T` is followed as `T`.
 */
export async function followConditional(
  follower: Follower,
  node: ast.ConditionalTypeNode,
  scope: TypeArguments,
): Promise<Trail | undefined> {
  const { resolver } = follower;
  const checked = simplifyWritten({ node: node.checkType, scope });
  const limit = simplifyWritten({ node: node.extendsType, scope });
  const parameter = ast.isTypeReferenceNode(node.checkType) && typeParameterNamed(node.checkType.typeName);
  if (!mentionsTypeParameter(checked.node) && !mentionsTypeParameter(limit.node)) {
    const [type, target] = await Promise.all([resolver.typeAt(checked.node), resolver.typeAt(limit.node)]);
    const members = parameter && type.isUnionType() ? await type.getTypes() : [type];
    const fits = await Promise.all(
      members.map((member) => resolver.checker.isTypeAssignableTo(member, target)),
    );
    if (new Set(fits).size === 1 && !(type.flags & TypeFlags.Any)) {
      return follower.follow({ node: fits[0] ? node.trueType : node.falseType, scope });
    }
  }
  const item = ast.isArrayTypeNode(node.extendsType) && inferredName(node.extendsType.elementType);
  if (item && ast.isTypeReferenceNode(node.trueType) && dottedName(node.trueType.typeName) === item) {
    // The type has the form `T extends (infer Item)[] ? Item : …`, so it is the item of `T`.
    const [only, ...others] = (await follower.follow(checked)).branches;
    if (only?.item && !others.length) return follower.follow(only.item);
  }
  if (!parameter || !mayYield(node, parameter)) return undefined;
  const trail = await follower.follow(checked);
  return { ...withoutSchemaQueries(trail), docs: trail.docs.map(asInherited) };
}

function inferredName(node: Node): string | undefined {
  if (ast.isParenthesizedTypeNode(node)) return inferredName(node.type);
  return ast.isInferTypeNode(node) ? node.typeParameter.name.text : undefined;
}

/** Whether one side of a conditional type is just the type parameter `parameter`. */
function mayYield(node: Node, parameter: Node): boolean {
  if (ast.isConditionalTypeNode(node))
    return mayYield(node.trueType, parameter) || mayYield(node.falseType, parameter);
  return ast.isTypeReferenceNode(node) && typeParameterNamed(node.typeName) === parameter;
}
