import { type Symbol, SymbolFlags, type Type, TypeFlags, type TypeReference } from 'typescript/async';
import { readArray } from './arrays.js';
import { isPlatformSymbol } from './resolver.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import { anyObject } from './scalars.js';
import { notJson, type Shape } from './shape.js';
import type { Branch } from './trail.js';

export const FUNCTION: Shape = { ...notJson('a function', 'Leave it out of the type'), cause: 'function' };
const BOXED = new Map<string, Shape>([
  ['String', { kind: 'string' }],
  ['Number', { kind: 'number' }],
  ['Boolean', { kind: 'boolean' }],
  ['Date', { kind: 'date' }],
  ['Function', FUNCTION],
]);
const FIXES: [RegExp, string][] = [
  [/^(File|Blob|FileList|ArrayBuffer|\w+\d+\w*Array)$/, 'Use a URL or a string instead'],
  [/Map$|^(FormData|Headers|URLSearchParams)$/, 'Use a Record instead'],
  [/Set$|Generator$|Iterator$|Iterable$/, 'Use an array instead'],
  [/Element$|Node|^Document/, 'Use its id or its text instead'],
  [/^Promise/, 'Use the awaited value instead'],
  [/^AbortSignal$/, 'Make it the last parameter, which the runtime supplies'],
];

/**
 * Reads a built-in type such as `Date` or `Set`. It returns undefined if JSON has no form for it in this
 * direction.
 */
export async function readPlatformType(
  reader: TypeReader,
  name: string,
  type: Type,
  branch: Branch | undefined,
  route: TypeRoute,
): Promise<Shape | undefined> {
  const isInput = reader.direction === 'input';
  if (name === 'Object') return anyObject(reader.direction);
  if (name === 'URL' && isInput) return { kind: 'url' };
  const isList =
    /^(Readonly)?Array$/.test(name) || (isInput ? /^(Iterable|ArrayLike)$/ : /^(Readonly)?Set$/).test(name);
  const isMap = !isInput && /^(Readonly)?Map$/.test(name);
  if (!isList && !isMap) return BOXED.get(name);
  const [first, second] = await reader.resolver.checker.getTypeArguments(type as TypeReference);
  if (isList) return readArray(reader, first!, branch, route);
  if (first!.flags & TypeFlags.Object)
    return notJson('a Map with objects as keys', 'Use an array of pairs instead');
  const value = await reader.readWritten(second!, branch?.value, route);
  return { kind: 'object', properties: [], indexes: [{ value }] };
}

/** Returns the shape of an instance that JSON cannot carry, with advice on what to use instead. */
export function unsupportedInstance(name: string, symbol: Symbol | undefined): Shape {
  const isOwnClass = isClass(symbol) && !isPlatformSymbol(symbol!);
  const what = isOwnClass
    ? `an instance of the class ${name}`
    : `${/^[AEIO]|^HTML/.test(name) ? 'an' : 'a'} ${name}`;
  const fix =
    FIXES.find(([names]) => !isOwnClass && names.test(name))?.[1] ??
    'Use a plain object with its data instead';
  return { ...notJson(what, fix), name };
}

export function isClass(symbol: Symbol | undefined): boolean {
  return Boolean(symbol && symbol.flags & SymbolFlags.Class);
}
