import type { Keyword } from '../comments/value-tags.js';
import type { Shape, Value } from '../types/shape.js';
import type { Builder, Spot } from './builder.js';
import { isVoid } from './containers.js';
import * as model from './generator.js';
import { annotate } from './model.js';

export function unionModel(
  builder: Builder,
  shape: Shape & { kind: 'union' },
  spot: Spot,
  constraints: Keyword[],
): model.BaseType {
  const members = shape.members.filter((member) => !isVoid(member.shape, builder));
  // What all alternatives but `null` say alike is said once, of the whole.
  const described = members.filter((member) => member.shape.kind !== 'null');
  const common =
    described[0]?.docs.filter((doc) => !doc.schema && described.every(({ docs }) => docs.includes(doc))) ??
    [];
  if (common.length) {
    const rest = members.map((member) => ({
      ...member,
      docs: member.docs.filter((doc) => !common.includes(doc)),
    }));
    return builder.build({ shape: { kind: 'union', members: rest }, docs: common }, spot, constraints);
  }

  const literals = members.filter((member) => member.shape.kind === 'literal');
  const others = members.filter((member) => member.shape.kind !== 'literal');
  if (literals.length > 1 && others.every((member) => member.shape.kind === 'null')) {
    const values = members.map(({ shape: one }) => (one.kind === 'literal' ? one.value : null));
    return builder.constrain(new model.EnumType(JSON.stringify(values), values), constraints, spot);
  }

  const choices: Value = { shape: { kind: 'union', members: literals }, docs: [] };
  const grouped = literals.length > 1 ? [choices, ...others] : members;
  const distinct = new Map<string, model.BaseType>();
  for (const member of grouped) {
    const built = builder.build(member, spot, constraints);
    // The generator would merge a nested union's literals back into one alternative each.
    const isNested = built instanceof model.UnionType || built instanceof model.EnumType;
    const type = isNested ? annotate(new model.AnyType(), builder.write(built)) : built;
    distinct.set(grouped.length > 1 ? JSON.stringify(builder.write(type)) : '', type);
  }
  if (distinct.has('{}')) return new model.AnyType();
  return new model.UnionType([...distinct.values()]).normalize();
}
