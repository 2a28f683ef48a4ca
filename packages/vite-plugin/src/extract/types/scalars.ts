import { type Type, TypeFlags } from 'typescript/async';
import { ANY, type Direction, notJson, type Shape } from './shape.js';

const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`;
const INTEGER = String.raw`-?(?:0|[1-9]\d*)`;
const TEXT = String.raw`[\s\S]*`;
/** CWU and CWL are the characters that change when upper-cased and lower-cased. */
const CASES: Record<string, string> = {
  Uppercase: String.raw`\P{CWU}*`,
  Lowercase: String.raw`\P{CWL}*`,
  Capitalize: String.raw`(?:\P{CWU}${TEXT})?`,
  Uncapitalize: String.raw`(?:\P{CWL}${TEXT})?`,
};

const PLAIN: [TypeFlags, Shape][] = [
  [TypeFlags.String, { kind: 'string' }],
  [TypeFlags.Number | TypeFlags.Enum, { kind: 'number' }],
  [TypeFlags.Boolean, { kind: 'boolean' }],
  [TypeFlags.Null, { kind: 'null' }],
  [TypeFlags.Undefined | TypeFlags.Void, { kind: 'undefined' }],
  [TypeFlags.Never, { kind: 'never' }],
  [TypeFlags.Any | TypeFlags.Unknown, ANY],
];

/** Returns the shape of a type that its flags alone decide, with no question to the compiler. */
export function scalarShape(type: Type, direction: Direction): Shape | undefined {
  if (type.flags & TypeFlags.BigIntLike) {
    return direction === 'output'
      ? { kind: 'string' }
      : notJson('a bigint', 'Take a number or a string instead');
  }
  if (type.isLiteralType()) {
    const value = type.value as string | number | boolean;
    if (typeof value !== 'number' || Number.isFinite(value)) return { kind: 'literal', value };
    return direction === 'output' ? { kind: 'null' } : notJson(String(value), 'Use a finite number instead');
  }
  if (type.flags & TypeFlags.ESSymbolLike) return notJson('a symbol', 'Use a string instead');
  if (type.flags & TypeFlags.NonPrimitive) return anyObject(direction);
  if (type.flags & TypeFlags.Union && !(type.flags & TypeFlags.Boolean)) return undefined;
  return PLAIN.find(([flags]) => type.flags & flags)?.[1];
}

/**
 * Returns the shape of `object` and `{}`. A result of such a type may also be an array, so it may be
 * anything.
 */
export function anyObject(direction: Direction): Shape {
  return direction === 'output' ? ANY : { kind: 'object', properties: [], indexes: [], open: true };
}

/**
 * Returns the pattern that a template literal type, or a key of this type, must match. Undefined means any
 * text.
 */
export async function patternOf(type: Type): Promise<string | undefined> {
  const source = await sourceOf(type);
  return source === TEXT ? undefined : `^${source}$`;
}

async function sourceOf(type: Type): Promise<string> {
  if (type.isTemplateLiteralType()) {
    const spans = await Promise.all((await type.getTypes()).map(sourceOf));
    return type.texts.map((text, index) => escape(text) + (spans[index] ?? '')).join('');
  }
  if (type.isStringMappingType()) {
    return allOf([await sourceOf(await type.getTarget()), CASES[(await type.getSymbol())!.name] ?? TEXT]);
  }
  if (type.isIntersectionType()) return allOf(await Promise.all((await type.getTypes()).map(sourceOf)));
  if (type.isLiteralType()) return escape(String(type.value));
  if (type.flags & TypeFlags.NumberLike) return NUMBER;
  return type.flags & TypeFlags.BigIntLike ? INTEGER : TEXT;
}

function allOf(sources: string[]): string {
  const [last = TEXT, ...others] = sources.filter((source) => source !== TEXT).reverse();
  return others.map((source) => `(?=${source}$)`).join('') + last;
}

function escape(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
