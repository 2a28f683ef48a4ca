import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { ObjectFlags, type Symbol, SymbolFlags, type Type, TypeFlags } from 'typescript/async';
import { readArrayLike, readTuple } from './arrays.js';
import { plainMembersOf, readPlainMembers } from './evident.js';
import { mentionsTypeParameter } from './follow-named.js';
import { isPlatform } from './names.js';
import { FUNCTION, isClass, readPlatformType, refuse } from './platform-types.js';
import { isPhantom, readIndex, readProperties } from './properties.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import { anyObject } from './scalars.js';
import { ANY, bare, type IndexSignature, type Shape } from './shape.js';
import { type Branch, NO_TRAIL } from './trail.js';

/** Reads an object type or an intersection of them: an array, a Date, a plain object, or what JSON cannot carry. */
export async function readObjectType(
  reader: TypeReader,
  type: Type,
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape> {
  if (type.isTupleType()) return readTuple(reader, type, branch, route);
  const isNamed = type.isTypeReference() || type.isClassOrInterface();
  const symbol = isNamed ? await type.getSymbol() : undefined;
  const platform = symbol && isPlatform(symbol) ? symbol : undefined;
  const known = platform && (await readPlatformType(reader, platform.name, type, branch, route));
  if (known) return known;

  const plain = branch && !branch.parts && plainMembersOf(branch.node);
  if (plain && (await declares(reader, branch.node, type, symbol))) {
    const properties = await readPlainMembers(reader, plain, route);
    return { kind: 'object', properties, indexes: [], name: symbol?.name ?? aliasAround(branch) };
  }

  const mayBeCallable =
    !type.isObjectType() || !(type.objectFlags & (ObjectFlags.Mapped | ObjectFlags.ObjectLiteral));
  const [members, indexes, calls, constructs, reduced, alias] = await Promise.all([
    type.getProperties(),
    type.getIndexInfos(),
    mayBeCallable ? type.getCallSignatures() : [],
    mayBeCallable ? type.getConstructSignatures() : [],
    type.isIntersectionType() ? type.getReducedType() : type,
    isNamed ? undefined : type.getAliasSymbol(),
  ]);
  if (reduced.flags & TypeFlags.Never) return { kind: 'never' };
  if (calls.length || constructs.length) return FUNCTION;

  const inherited = new Set(members.filter(isPlatform).map(({ name }) => name));
  const own = members.filter((member) => !isPlatform(member) && !isPhantom(member));
  const isInput = reader.direction === 'input';
  const addsNothing =
    !isInput ||
    own.every(({ flags, name }) => flags & SymbolFlags.Optional || /^(\d+|length|__\w+)$/.test(name));
  const item = indexes.find(({ keyType }) => keyType.flags & TypeFlags.Number)?.valueType;
  if (addsNothing && inherited.has('toISOString')) return { kind: 'date' };
  if (addsNothing && isInput && inherited.has('searchParams')) return { kind: 'url' };
  if (addsNothing && item && inherited.has('concat')) return readArrayLike(reader, item, own, branch, route);

  const toJson = isInput ? undefined : members.find(({ name }) => name === 'toJSON');
  const [converter] = toJson
    ? await (await reader.names.checker.getTypeOfSymbol(toJson)).getCallSignatures()
    : [];
  if (converter) {
    const converted = await reader.read(await converter.getReturnType(), NO_TRAIL, route);
    return { kind: 'union', members: [converted] };
  }

  const isInstance = platform && platform.flags & SymbolFlags.Variable;
  const hasBehaviour = members.some((member) =>
    isPlatform(member) ? isClass(symbol) || isMethod(member) : isInput && isClass(symbol) && isMethod(member),
  );
  if (isInstance || hasBehaviour)
    return refuse(symbol?.name ?? (await reader.names.checker.typeToString(type)), symbol);
  if (!members.length && !indexes.length && !type.isMappedType())
    return { ...anyObject(reader.direction), name: '{}' };

  const [properties, read, spread] = await Promise.all([
    readProperties(reader, members, branch, route),
    Promise.all(indexes.map((index) => readIndex(reader, index, branch, route))),
    isInput || isNamed ? [] : spreadIndexes(reader, type, route),
  ]);
  return {
    kind: 'object',
    properties,
    indexes: indexes.length ? read.flat() : spread,
    name: (symbol ?? alias)?.name ?? aliasAround(branch),
  };
}

/** The checker forgets the keys of a dictionary that is spread into an object, as in `{ total, ...counts }`. */
async function spreadIndexes(reader: TypeReader, type: Type, route: TypeRoute): Promise<IndexSignature[]> {
  const { names } = reader;
  const handle = (await type.getSymbol())?.declarations[0];
  const literal = handle?.kind === ast.SyntaxKind.ObjectLiteralExpression && (await names.resolve(handle));
  const spreads = literal
    ? (literal as ast.ObjectLiteralExpression).properties.filter(ast.isSpreadAssignment)
    : [];
  const found = await Promise.all(
    spreads.map(async ({ expression }) => {
      const operand = (await names.checker.getNonNullableType(await names.typeAt(expression)))!;
      if (operand.flags & TypeFlags.NonPrimitive) return [{ value: bare(ANY) }];
      const own = await Promise.all(
        (await operand.getIndexInfos()).map((index) => readIndex(reader, index, undefined, route)),
      );
      return own.flat();
    }),
  );
  return found.flat();
}

/** By its declaration, because a mapped type turns methods into properties. */
function isMethod({ declarations: [first] }: Symbol): boolean {
  return first?.kind === ast.SyntaxKind.MethodSignature || first?.kind === ast.SyntaxKind.MethodDeclaration;
}

/** Whether `node` is the whole declaration of this very type, with no type arguments to fill in. */
async function declares(
  reader: TypeReader,
  node: Node,
  type: Type,
  symbol: Symbol | undefined,
): Promise<boolean> {
  if (!type.isObjectType() || type.objectFlags & (ObjectFlags.Mapped | ObjectFlags.Instantiated))
    return false;
  if (!symbol)
    return (
      ast.isTypeLiteralNode(node) &&
      !mentionsTypeParameter(node) &&
      (await reader.names.typeAt(node)) === type
    );
  // An interface that refers to `this`, or has type parameters, is a reference.
  const [only, ...merged] = type.isTypeReference() ? [] : symbol.declarations;
  return only !== undefined && !merged.length && (await reader.names.resolve(only)) === node;
}

function aliasAround(branch: Branch | undefined): string | undefined {
  const parent = branch?.node.parent;
  return parent && ast.isTypeAliasDeclaration(parent) ? parent.name.text : undefined;
}
