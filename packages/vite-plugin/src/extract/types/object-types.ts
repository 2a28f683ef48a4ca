import * as ast from 'typescript/ast';
import {
  ObjectFlags,
  type Symbol,
  SymbolFlags,
  type Type,
  TypeFlags,
  type TypeReference,
} from 'typescript/async';
import { readArrayLike, readList, readTuple } from './arrays.js';
import { isPlatform } from './names.js';
import { isPhantom, readIndex, readProperties } from './properties.js';
import type { Reader, Route } from './reader.js';
import { anyObject } from './scalars.js';
import { notJson, type Shape } from './shape.js';
import { type Branch, NO_TRAIL } from './trail.js';

const FUNCTION: Shape = { ...notJson('a function', 'Leave it out of the type'), cause: 'function' };
const BOXED = new Map<string, Shape>([
  ['String', { kind: 'string' }],
  ['Number', { kind: 'number' }],
  ['Boolean', { kind: 'boolean' }],
  ['Date', { kind: 'date' }],
  ['Function', FUNCTION],
]);
const FIXES: [RegExp, string][] = [
  [/^(File|Blob|FileList|URL|ArrayBuffer|\w+\d+\w*Array)$/, 'Use a URL or a string instead'],
  [/Map$|^(FormData|Headers|URLSearchParams)$/, 'Use a Record instead'],
  [/Set$|Generator$|Iterator$|Iterable$/, 'Use an array instead'],
  [/Element$|Node|^Document/, 'Use its id or its text instead'],
  [/^Promise/, 'Use the awaited value instead'],
  [/^AbortSignal$/, 'Make it the last parameter, which the runtime supplies'],
];

/** Reads an object type or an intersection of them: an array, a Date, a plain object, or what JSON cannot carry. */
export async function readObjectType(
  reader: Reader,
  type: Type,
  branch: Branch | undefined,
  route: Route,
): Promise<Shape> {
  if (type.isTupleType()) return readTuple(reader, type, branch, route);
  const isNamed = type.isTypeReference() || type.isClassOrInterface();
  const symbol = isNamed ? await type.getSymbol() : undefined;
  const platform = symbol && isPlatform(symbol) ? symbol : undefined;
  const known = platform && (await readPlatformType(reader, platform.name, type, branch, route));
  if (known) return known;

  const isSpeltOut = hasOnlyProperties(type, branch) && (symbol?.declarations.length ?? 1) === 1;
  const [members, indexes, calls, constructs, reduced, alias] = await Promise.all([
    type.getProperties(),
    isSpeltOut ? [] : type.getIndexInfos(),
    isSpeltOut || type.isMappedType() ? [] : type.getCallSignatures(),
    isSpeltOut || type.isMappedType() ? [] : type.getConstructSignatures(),
    type.isIntersectionType() ? type.getReducedType() : type,
    isNamed || isSpeltOut ? undefined : type.getAliasSymbol(),
  ]);
  if (reduced.flags & TypeFlags.Never) return { kind: 'never' };
  if (calls.length || constructs.length) return FUNCTION;

  const inherited = new Set(members.filter(isPlatform).map(({ name }) => name));
  const own = members.filter((member) => !isPlatform(member) && !isPhantom(member));
  const isInput = reader.direction === 'input';
  const addsNothing =
    !isInput || own.every(({ flags, name }) => flags & SymbolFlags.Optional || /^(\d+|length)$/.test(name));
  const item = indexes.find(({ keyType }) => keyType.flags & TypeFlags.Number)?.valueType;
  if (addsNothing && inherited.has('toISOString')) return { kind: 'date' };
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
  const hasBehaviour = members.some(
    (member) => member.flags & SymbolFlags.Method && (isPlatform(member) || (isInput && isClass(symbol))),
  );
  if (isInstance || hasBehaviour)
    return refuse(symbol?.name ?? (await reader.names.checker.typeToString(type)), symbol);
  if (!members.length && !indexes.length && !type.isMappedType())
    return { ...anyObject(reader.direction), name: '{}' };

  const [properties, read] = await Promise.all([
    readProperties(reader, members, branch, route),
    Promise.all(indexes.map((index) => readIndex(reader, index, branch, route))),
  ]);
  return {
    kind: 'object',
    properties,
    indexes: read.flat(),
    name: (symbol ?? alias)?.name ?? aliasAround(branch),
  };
}

async function readPlatformType(
  reader: Reader,
  name: string,
  type: Type,
  branch: Branch | undefined,
  route: Route,
): Promise<Shape | undefined> {
  const isInput = reader.direction === 'input';
  if (name === 'Object') return anyObject(reader.direction);
  const isList =
    /^(Readonly)?Array$/.test(name) || (isInput ? /^(Iterable|ArrayLike)$/ : /^(Readonly)?Set$/).test(name);
  const isMap = !isInput && /^(Readonly)?Map$/.test(name);
  if (!isList && !isMap) return BOXED.get(name);
  const [first, second] = await reader.names.checker.getTypeArguments(type as TypeReference);
  if (isList) return readList(reader, first!, branch, route);
  if (first!.flags & TypeFlags.Object)
    return notJson('a Map with objects as keys', 'Use an array of pairs instead');
  const value = await reader.readWritten(second!, branch?.value, route);
  return { kind: 'object', properties: [], indexes: [{ value }] };
}

function refuse(name: string, symbol: Symbol | undefined): Shape {
  const isOwnClass = isClass(symbol) && !isPlatform(symbol!);
  const what = isOwnClass
    ? `an instance of the class ${name}, with methods`
    : `${/^[AEIO]|^HTML/.test(name) ? 'an' : 'a'} ${name}`;
  const fix =
    FIXES.find(([names]) => !isOwnClass && names.test(name))?.[1] ??
    'Use a plain object with its data instead';
  return { ...notJson(what, fix), name };
}

function isClass(symbol: Symbol | undefined): boolean {
  return Boolean(symbol && symbol.flags & SymbolFlags.Class);
}

/** Whether the source shows that there is no signature to ask the compiler for, which saves three questions. */
function hasOnlyProperties(type: Type, branch: Branch | undefined): boolean {
  if (!type.isObjectType() || type.isMappedType()) return false;
  if (type.objectFlags & ObjectFlags.ObjectLiteral) return !branch || branch.kind === 'opaque';
  const node = branch?.parts || branch?.kind !== 'object' ? undefined : branch.node;
  if (!node || !(ast.isTypeLiteralNode(node) || ast.isInterfaceDeclaration(node))) return false;
  return (
    node.members.length > 0 && node.members.every((member) => ast.isPropertySignatureDeclaration(member))
  );
}

function aliasAround(branch: Branch | undefined): string | undefined {
  const parent = branch?.node.parent;
  return parent && ast.isTypeAliasDeclaration(parent) ? parent.name.text : undefined;
}
