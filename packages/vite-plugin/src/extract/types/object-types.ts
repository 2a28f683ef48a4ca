import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import {
  type IndexInfo,
  ObjectFlags,
  type Symbol,
  SymbolFlags,
  type Type,
  TypeFlags,
} from 'typescript/async';
import { readArrayLike, readTuple } from './arrays.js';
import { plainMembersOf, readPlainMembers } from './evident.js';
import { mentionsTypeParameter } from './follow-named.js';
import { isPlatformSymbol } from './resolver.js';
import { FUNCTION, isClass, readPlatformType, unsupportedInstance } from './platform-types.js';
import { isBrandProperty, readIndex, readProperties } from './properties.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import { anyObject } from './scalars.js';
import { ANY, withoutDocs, type IndexSignature, type Shape } from './shape.js';
import { type Branch, NO_TRAIL } from './trail.js';

/**
 * Reads an object type or an intersection. Its shape may be an array, a date, a plain object, or unsupported.
 */
export async function readObjectType(
  reader: TypeReader,
  type: Type,
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape> {
  if (type.isTupleType()) return readTuple(reader, type, branch, route);
  const isNamed = type.isTypeReference() || type.isClassOrInterface();
  const symbol = isNamed ? await type.getSymbol() : undefined;
  const platform = symbol && isPlatformSymbol(symbol) ? symbol : undefined;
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

  const converted =
    (await readExtendedBuiltIn(reader, members, indexes, branch, route)) ??
    (await readToJson(reader, members, route));
  if (converted) return converted;

  const isInput = reader.direction === 'input';
  const isInstance = platform && platform.flags & SymbolFlags.Variable;
  const hasBehaviour = members.some((member) =>
    isPlatformSymbol(member)
      ? isClass(symbol) || isMethod(member)
      : isInput && isClass(symbol) && isMethod(member),
  );
  if (isInstance || hasBehaviour)
    return unsupportedInstance(symbol?.name ?? (await reader.resolver.checker.typeToString(type)), symbol);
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

/** Recognises a type that extends or brands a Date, a URL or an array, by a member that it inherits from one. */
async function readExtendedBuiltIn(
  reader: TypeReader,
  members: readonly Symbol[],
  indexes: readonly IndexInfo[],
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape | undefined> {
  const isInput = reader.direction === 'input';
  const own = members.filter((member) => !isPlatformSymbol(member) && !isBrandProperty(member));
  const requiresMore = own.some(
    ({ flags, name }) => !(flags & SymbolFlags.Optional) && !/^(\d+|length|__\w+)$/.test(name),
  );
  // The runtime makes a plain Date, URL or array from the input, which would lack any other required member.
  if (isInput && requiresMore) return undefined;

  const inherited = new Set(members.filter(isPlatformSymbol).map(({ name }) => name));
  if (inherited.has('toISOString')) return { kind: 'date' };
  if (isInput && inherited.has('searchParams')) return { kind: 'url' };
  const item = indexes.find(({ keyType }) => keyType.flags & TypeFlags.Number)?.valueType;
  return item && inherited.has('concat') ? readArrayLike(reader, item, own, branch, route) : undefined;
}

/** A result with a `toJSON` method is sent as whatever that method returns. */
async function readToJson(
  reader: TypeReader,
  members: readonly Symbol[],
  route: TypeRoute,
): Promise<Shape | undefined> {
  const method = reader.direction === 'output' && members.find(({ name }) => name === 'toJSON');
  if (!method) return undefined;
  const [signature] = await (await reader.resolver.checker.getTypeOfSymbol(method)).getCallSignatures();
  if (!signature) return undefined;
  // The returned shape may not be filled in yet, so it is wrapped in a union of one and not copied.
  return { kind: 'union', members: [await reader.read(await signature.getReturnType(), NO_TRAIL, route)] };
}

/**
 * Finds the index signatures of dictionaries that are spread into an object. The checker forgets them in `{
 * total, ...counts }`.
 */
async function spreadIndexes(reader: TypeReader, type: Type, route: TypeRoute): Promise<IndexSignature[]> {
  const { resolver } = reader;
  const handle = (await type.getSymbol())?.declarations[0];
  const literal = handle?.kind === ast.SyntaxKind.ObjectLiteralExpression && (await resolver.resolve(handle));
  const spreads = literal
    ? (literal as ast.ObjectLiteralExpression).properties.filter(ast.isSpreadAssignment)
    : [];
  const found = await Promise.all(
    spreads.map(async ({ expression }) => {
      const operand = (await resolver.checker.getNonNullableType(await resolver.typeAt(expression)))!;
      if (operand.flags & TypeFlags.NonPrimitive) return [{ value: withoutDocs(ANY) }];
      const own = await Promise.all(
        (await operand.getIndexInfos()).map((index) => readIndex(reader, index, undefined, route)),
      );
      return own.flat();
    }),
  );
  return found.flat();
}

/**
 * Whether a member was declared as a method. Its flags cannot tell, as a mapped type turns methods into
 * properties.
 */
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
      (await reader.resolver.typeAt(node)) === type
    );
  // The checker makes a type reference of an interface that uses `this` or has type parameters.
  const [only, ...merged] = type.isTypeReference() ? [] : symbol.declarations;
  return only !== undefined && !merged.length && (await reader.resolver.resolve(only)) === node;
}

function aliasAround(branch: Branch | undefined): string | undefined {
  const parent = branch?.node.parent;
  return parent && ast.isTypeAliasDeclaration(parent) ? parent.name.text : undefined;
}
