import * as ast from 'typescript/ast';
import { ElementFlags, type Symbol, type TupleTypeReference, type Type, TypeFlags } from 'typescript/async';
import { docsOf } from '../comments/docs-of.js';
import { readProperties } from './properties.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import { ANY, withoutDocs, type TupleElement, type Shape } from './shape.js';
import { type Branch, trailEndingAt, type Written } from './trail.js';

export async function readArray(
  reader: TypeReader,
  item: Type,
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape> {
  // Unless the project is strict, an array that starts out as `[]` holds anything.
  if (
    item.flags & TypeFlags.Never &&
    !branch?.item &&
    (reader.direction === 'output' || reader.resolver.isLoose)
  ) {
    return { kind: 'array', elements: [], rest: withoutDocs(ANY) };
  }
  // The type that this array was computed from is passed on, because it still shows the order of the
  // literals.
  const rest = await (branch?.kind === 'opaque'
    ? reader.read(item, trailEndingAt(branch.origin, 'opaque'), route)
    : reader.readWritten(item, branch?.item, route));
  return { kind: 'array', elements: [], rest };
}

/**
 * Reads an interface that extends an array or a tuple, or an array that is intersected with a brand or `{ 0:
 * T }`.
 */
export async function readArrayLike(
  reader: TypeReader,
  item: Type,
  own: Symbol[],
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape> {
  const placed = own.filter(({ name }) => /^\d+$/.test(name)).sort((a, b) => Number(a.name) - Number(b.name));
  const length = own.find(({ name }) => name === 'length');
  const [properties, rest, lengthType] = await Promise.all([
    readProperties(reader, placed, branch, route),
    reader.readWritten(item, branch?.item, route),
    length && reader.resolver.checker.getTypeOfSymbol(length),
  ]);
  const lengths = (lengthType?.isUnionType() ? await lengthType.getTypes() : [lengthType]).flatMap((type) =>
    type?.isNumberLiteralType() ? [type.value] : [],
  );
  const count = lengths.length ? Math.max(...lengths) : Number(placed.at(-1)?.name ?? -1) + 1;
  const fewest = lengths.length
    ? Math.min(...lengths)
    : Number(properties.findLast(({ optional }) => !optional)?.name ?? -1) + 1;
  const elements = Array.from({ length: count }, (_, index) => ({
    ...(properties.find(({ name }) => name === String(index)) ?? rest),
    optional: index >= fewest,
  }));
  return { kind: 'array', elements, rest: lengths.length ? undefined : rest };
}

export async function readTuple(
  reader: TypeReader,
  type: TupleTypeReference,
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape> {
  const [target, types] = await Promise.all([
    type.getTarget(),
    reader.resolver.checker.getTypeArguments(type),
  ]);
  const flags = target.elementFlags;
  // If a spread could not be followed, the written elements do not line up with the real ones and are not
  // used.
  const written = branch?.elements?.length === flags.length ? branch.elements : [];
  const elements = await Promise.all(
    flags.map(async (flag, index): Promise<TupleElement> => {
      const own = written[index];
      const source = own && flag & ElementFlags.Variable ? await itemOf(reader, own) : own;
      const { shape, docs } = await reader.readWritten(types[index]!, source, route);
      const label = own && ast.isNamedTupleMember(own.node) ? own.node.name.text : undefined;
      const optional = Boolean(flag & ElementFlags.Optional);
      return { shape, docs: [...(own && label ? docsOf(own.node) : []), ...docs], label, optional };
    }),
  );

  const restAt = flags.findIndex((flag) => flag & ElementFlags.Variable);
  if (restAt < 0) return { kind: 'array', elements };
  const fixed = elements.slice(0, restAt);
  const tail = elements.slice(restAt);
  if (tail.length === 1) return { kind: 'array', elements: fixed, rest: tail[0] };
  if (reader.direction === 'output')
    return { kind: 'array', elements: fixed, rest: withoutDocs({ kind: 'union', members: tail }) };
  // `[...T[], T]` is `[T, ...T[]]`.
  if (types.slice(restAt, flags.length).every((other) => other === types[restAt])) {
    return { kind: 'array', elements: [...fixed, ...tail.slice(1)], rest: tail[0] };
  }
  return {
    kind: 'unsupported',
    what: 'a tuple with elements after its rest, which JSON Schema cannot describe',
    fix: 'Put the rest last',
  };
}

async function itemOf(reader: TypeReader, spread: Written): Promise<Written | undefined> {
  const { branches } = await reader.follower.follow(spread);
  return branches.length === 1 ? branches[0]!.item : undefined;
}
