/**
 * A result's type as plain JSON: each entry lists the alternatives of one value, and the first is the result itself.
 * Entries refer to each other by index, so that shared and recursive types are written once.
 */
export type Outline = Alternative[][];

export type Alternative = Kind | Literal | List | OutlineFields;

type Kind = 'any' | 'string' | 'number' | 'boolean' | 'null' | 'undefined';

export interface Literal {
  literal: unknown;
}

export interface List {
  items: number[];
  rest?: number;
}

export interface OutlineFields {
  fields: Record<string, number>;
  required: string[];
  /** The index signatures. An empty pattern takes every key. */
  others?: [pattern: string, entry: number][];
}

/** Returns the entries that describe the value under `key`. There are none if the type does not declare that key. */
export function entriesAt(type: List | OutlineFields, key: string): number[] {
  if (isListType(type)) return [type.items[Number(key)] ?? type.rest ?? []].flat();
  if (Object.hasOwn(type.fields, key)) return [type.fields[key]!];
  return (type.others ?? []).flatMap(([pattern, entry]) => (new RegExp(pattern, 'u').test(key) ? entry : []));
}

export function asJsonSeesIt(value: unknown): unknown {
  return isObject(value) && typeof value.toJSON === 'function' ? value.toJSON() : value;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export const isIterated = (value: object): value is Iterable<unknown> =>
  Array.isArray(value) || value instanceof Set;

export const isListType = (type: Alternative): type is List => typeof type === 'object' && 'items' in type;

export const isFieldsType = (type: Alternative): type is OutlineFields =>
  typeof type === 'object' && 'fields' in type;

export const isLiteralType = (type: Alternative): type is Literal =>
  typeof type === 'object' && 'literal' in type;
