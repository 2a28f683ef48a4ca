import { SyntaxKind } from 'typescript/ast';
import { type Type, TypeFlags, type UnionType } from 'typescript/async';
import { asInherited } from '../comments/doc.js';
import { mentionsTypeParameter } from './follow-named.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import type { Shape, Value } from './shape.js';
import { inSourceOrder } from './source-order.js';
import type { Branch } from './trail.js';

const MAX_MATCHED = 20;

/**
 * Reads a union. Its literals come first, in source order, `true | false` becomes `boolean`, and `null` comes
 * last.
 */
export async function readUnion(
  reader: TypeReader,
  type: Type,
  branches: Branch[],
  route: TypeRoute,
): Promise<Shape> {
  const types = await (type as UnionType).getTypes();
  const isTextOrNumberLiteral = (member: Type): boolean =>
    member.isStringLiteralType() || member.isNumberLiteralType();
  const [literals, others] = await Promise.all([
    readLiterals(reader, types.filter(isTextOrNumberLiteral), branches),
    Promise.all(
      types
        .filter((member) => !isTextOrNumberLiteral(member))
        .map((member) => reader.readMember(member, branches, route)),
    ),
  ]);
  let members = [...literals, ...others.flat()];
  const booleans = members.filter(
    ({ shape }) => shape.kind === 'literal' && typeof shape.value === 'boolean',
  );
  if (booleans.length === 2) {
    members = [
      ...members.filter((member) => !booleans.includes(member)),
      { ...booleans[0]!, shape: { kind: 'boolean' } },
    ];
  }
  members.sort((a, b) => Number(a.shape.kind === 'null') - Number(b.shape.kind === 'null'));

  // In `Size | null`, the comments on `Size` apply to each of its literals.
  const choices = members.filter(({ shape }) => shape.kind === 'literal' || shape.kind === 'boolean');
  if (choices.length) {
    const owners = branches.filter(
      ({ kind, node }) => (kind === 'other' || kind === 'opaque') && !isNullish(node),
    );
    const docs = owners[0]?.docs.filter((doc) => owners.every((owner) => owner.docs.includes(doc))) ?? [];
    for (const member of choices) member.docs = docs;
  }
  return { kind: 'union', members, name: (await type.getAliasSymbol())?.name };
}

function isNullish(node: Branch['node']): boolean {
  const text = node.end - node.pos < 16 ? node.getText() : '';
  return text === 'null' || text === 'undefined';
}

async function readLiterals(reader: TypeReader, types: Type[], branches: Branch[]): Promise<Value[]> {
  let literals = await Promise.all(
    types.map(async (type) => {
      const member = type.flags & TypeFlags.EnumLiteral ? await type.getSymbol() : undefined;
      return { value: (type as Type & { value: string | number }).value, member };
    }),
  );
  if (literals.every(({ member }) => member)) {
    literals.sort((a, b) => a.member!.declarations[0]!.index - b.member!.declarations[0]!.index);
  } else if (literals.length > 1) {
    literals = await inSourceOrder(reader.resolver, branches, literals, ({ value, member }) => [
      member?.name ?? String(value),
    ]);
  }
  return literals.map(({ value, member }) => ({
    shape: { kind: 'literal', value, member: member?.name },
    docs: [],
  }));
}

/**
 * Finds the written alternatives that stand for `type`, which is not a union. It returns none if the match is
 * in doubt.
 */
export async function branchesFor(reader: TypeReader, type: Type, branches: Branch[]): Promise<Branch[]> {
  const kinds = await kindsOf(type);
  const candidates = branches.filter(({ kind }) => kind === 'opaque' || kinds.includes(kind));
  if (type.flags & TypeFlags.Nullable) return [];
  if (branches.length < 2 || (candidates.length < 2 && candidates[0]?.kind !== 'opaque')) return candidates;

  // Matching takes quadratic time, and plain objects can do without it, as their comments are found by their
  // names.
  if (candidates.length > MAX_MATCHED && candidates.every(isPlainObject)) return [];

  const sure: Branch[] = [];
  const possible: Branch[] = [];
  await Promise.all(
    candidates.map(async (branch, index) => {
      const { node } = branch.origin;
      const written = await reader.resolver.typeAt(node);
      const members = written.isUnionType() ? await written.getTypes() : [written];
      if (members.includes(type))
        sure[index] = members.length > 1 ? { ...branch, docs: branch.docs.map(asInherited) } : branch;
      else if (mentionsTypeParameter(node) && (await mayInstantiate(written, type))) possible[index] = branch;
    }),
  );
  const matches = [...sure, ...possible].filter(Boolean);
  if (type.flags & TypeFlags.Primitive) return matches;
  // The sides of `Base & (A | B)` have one origin, and so cannot be told apart.
  const areDistinct = new Set(matches.map(({ origin }) => origin)).size === matches.length;
  return matches.length === 1 || (areDistinct && !possible.length) ? matches : [];
}

/**
 * Finds the literals that the checker merged into a primitive. It reads `Code | 'ALL'` as `string`, but the
 * tags of `Code` must not reject `'ALL'`.
 */
export async function literalsAbsorbedBy(
  reader: TypeReader,
  type: Type,
  branches: Branch[],
): Promise<Type[]> {
  const like = type.flags & TypeFlags.String ? TypeFlags.StringLike : TypeFlags.NumberLike;
  const others = branches.filter(({ kind }) => kind === 'other' || kind === 'opaque');
  const written = await Promise.all(others.map(({ origin }) => reader.resolver.typeAt(origin.node)));
  const members = await Promise.all(written.map((one) => (one.isUnionType() ? one.getTypes() : [one])));
  return [...new Set(members.flat())].filter((member) => member.flags & like && member !== type);
}

function isPlainObject({ kind, scope, value, node }: Branch): boolean {
  return kind === 'object' && !scope.size && !value && node.kind !== SyntaxKind.MappedType;
}

async function mayInstantiate(generic: Type, type: Type): Promise<boolean> {
  if (!generic.isObjectType() || !type.isObjectType()) return true;
  return (await generic.getSymbol()) === (await type.getSymbol());
}

async function kindsOf(type: Type): Promise<Branch['kind'][]> {
  const parts = type.isIntersectionType() ? await type.getTypes() : [type];
  const flags = parts.reduce((all, part) => all | part.flags, 0);
  if (flags & TypeFlags.String) return ['string'];
  if (flags & TypeFlags.Number) return ['number'];
  if (flags & TypeFlags.Primitive) return [];
  if (flags & TypeFlags.Instantiable) return ['string', 'number', 'array', 'object'];
  return type.isObjectType() && !type.isTypeReference() && !type.isClassOrInterface()
    ? ['object']
    : ['array', 'object'];
}
