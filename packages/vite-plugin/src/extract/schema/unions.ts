import type { Keyword } from '../comments/value-tags.js';
import type { Shape, Value } from '../types/shape.js';
import type { SchemaBuilder, ValueLocation } from './builder.js';
import { isVoid } from './containers.js';
import * as model from './generator.js';
import { annotate } from './model.js';

/** Builds the model of a union. Its literals become one `enum`, and equal alternatives are merged. */
export function unionModel(
  builder: SchemaBuilder,
  shape: Shape & { kind: 'union' },
  where: ValueLocation,
  constraints: Keyword[],
): model.BaseType {
  const members = shape.members.filter((member) => !isVoid(member.shape, builder));
  // A comment that every alternative but `null` shares is moved to the union, so that it is written once.
  const described = members.filter((member) => member.shape.kind !== 'null');
  const common =
    described[0]?.docs.filter((doc) => !doc.schema && described.every(({ docs }) => docs.includes(doc))) ??
    [];
  if (common.length) {
    const rest = members.map((member) => ({
      ...member,
      docs: member.docs.filter((doc) => !common.includes(doc)),
    }));
    return builder.build({ shape: { kind: 'union', members: rest }, docs: common }, where, constraints);
  }

  const literals = members.filter((member) => member.shape.kind === 'literal');
  const others = members.filter((member) => member.shape.kind !== 'literal');
  if (literals.length > 1 && others.every((member) => member.shape.kind === 'null')) {
    const values = members.map(({ shape: one }) => (one.kind === 'literal' ? one.value : null));
    return builder.constrain(new model.EnumType(JSON.stringify(values), values), constraints, where);
  }

  const choices: Value = { shape: { kind: 'union', members: literals }, docs: [] };
  const grouped = literals.length > 1 ? [choices, ...others] : members;
  const distinct = new Map<string, model.BaseType>();
  for (const member of grouped) {
    const built = builder.build(member, where, constraints);
    // The generator would flatten a nested union into one alternative for each literal, so its schema is
    // written now.
    const isNested = built instanceof model.UnionType || built instanceof model.EnumType;
    const type = isNested ? annotate(new model.AnyType(), builder.write(built)) : built;
    distinct.set(grouped.length > 1 ? JSON.stringify(builder.write(type)) : '', type);
  }
  if (distinct.has('{}')) return new model.AnyType();
  return new model.UnionType([...distinct.values()]).normalize();
}
