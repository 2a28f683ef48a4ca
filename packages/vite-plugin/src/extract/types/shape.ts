import type { Node } from 'typescript/ast';
import type { Doc } from '../comments/doc.js';

/** Input is parsed from JSON; output is turned into it, which converts some types and drops others. */
export type Direction = 'input' | 'output';

/** A type where it is used, with what the comments say of it there, nearest first. */
export interface Value {
  shape: Shape;
  docs: Doc[];
}

export interface Property extends Value {
  name: string;
  optional: boolean;
  declaration?: Node;
  /** The default that the code gives it: a JSON value, or `COMPUTED`. */
  initial?: unknown;
  /** It is a rest parameter. */
  rest?: boolean;
}

export interface IndexSignature {
  value: Value;
  /** What its keys match, if they are not just any text. */
  pattern?: string;
  key?: Value;
}

export interface TupleElement extends Value {
  optional: boolean;
  label?: string;
}

export interface ObjectShape {
  kind: 'object';
  properties: Property[];
  indexes: IndexSignature[];
  /** Any key is allowed, as in `object`. */
  open?: boolean;
}

export interface Unsupported {
  kind: 'unsupported';
  /** Completes "parameter x is …". */
  what: string;
  fix: string;
  cause?: 'unresolved' | 'function';
}

/** A type as JSON sees it. Shapes are shared, and those of recursive types form cycles. */
export type Shape = { name?: string } & (
  | { kind: 'any' | 'number' | 'boolean' | 'null' | 'undefined' | 'never' | 'date' | 'url' }
  | { kind: 'string'; pattern?: string }
  | { kind: 'literal'; value: string | number | boolean; member?: string }
  | { kind: 'union'; members: Value[] }
  | { kind: 'array'; elements: TupleElement[]; rest?: Value }
  | ObjectShape
  | Unsupported
);

/** A default that only running the code can tell. */
export const COMPUTED: unique symbol = Symbol('computed');

export const ANY: Shape = { kind: 'any' };

export const ENDLESS: Unsupported = {
  kind: 'unsupported',
  what: 'of a type that is too large for a schema, or unfolds without end',
  fix: 'Take only the fields that the tool needs',
};

export function bare(shape: Shape): Value {
  return { shape, docs: [] };
}

export function notJson(what: string, fix: string): Unsupported {
  return { kind: 'unsupported', what: `${what}, which JSON cannot carry`, fix };
}

export function unresolved(name: string): Unsupported {
  return {
    kind: 'unsupported',
    what: `of a type that cannot be resolved${name ? ` (${name})` : ''}`,
    fix: 'Mend its import (or install its types)',
    cause: 'unresolved',
  };
}

/** The alternatives of a value, with nested unions opened. */
export function alternativesOf(shape: Shape): Shape[] {
  return shape.kind === 'union' ? shape.members.flatMap((member) => alternativesOf(member.shape)) : [shape];
}

export function childrenOf(shape: Shape): Value[] {
  if (shape.kind === 'union') return shape.members;
  if (shape.kind === 'array') return shape.rest ? [...shape.elements, shape.rest] : shape.elements;
  if (shape.kind === 'object') return [...shape.properties, ...shape.indexes.map(({ value }) => value)];
  return [];
}
