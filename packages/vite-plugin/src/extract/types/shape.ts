import type { Node } from 'typescript/ast';
import type { Doc } from '../comments/doc.js';

/** A type is read differently in each direction. A `Set`, for example, can be a result but cannot be input. */
export type Direction = 'input' | 'output';

/** One use of a type: its shape, and the comments that apply to it there, nearest first. */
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
  /** Whether the property stands for a rest parameter. */
  rest?: boolean;
}

export interface IndexSignature {
  value: Value;
  /** The pattern that the keys must match, unless they may be any text. */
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
  /** Whether any key is allowed, as in the type `object`. */
  open?: boolean;
}

export interface Unsupported {
  kind: 'unsupported';
  /** This text completes "parameter x is …". */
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

/** This stands for a default whose value is known only when the code runs, such as `Date.now()`. */
export const COMPUTED: unique symbol = Symbol('computed');

export const ANY: Shape = { kind: 'any' };

export const TOO_LARGE: Unsupported = {
  kind: 'unsupported',
  what: 'of a type that is too large for a schema, or expands without end',
  fix: 'Take only the fields that the tool needs',
};

export function withoutDocs(shape: Shape): Value {
  return { shape, docs: [] };
}

export function notJson(what: string, fix: string): Unsupported {
  return { kind: 'unsupported', what: `${what}, which JSON cannot carry`, fix };
}

export function unresolved(name: string): Unsupported {
  return {
    kind: 'unsupported',
    what: `of a type that cannot be resolved${name ? ` (${name})` : ''}`,
    fix: 'Fix its import (or install its types)',
    cause: 'unresolved',
  };
}

/** Lists the members of a union, with nested unions flattened. Any other shape is its own only alternative. */
export function alternativesOf(shape: Shape): Shape[] {
  return shape.kind === 'union' ? shape.members.flatMap((member) => alternativesOf(member.shape)) : [shape];
}

export function childrenOf(shape: Shape): Value[] {
  if (shape.kind === 'union') return shape.members;
  if (shape.kind === 'array') return shape.rest ? [...shape.elements, shape.rest] : shape.elements;
  if (shape.kind === 'object') return [...shape.properties, ...shape.indexes.map(({ value }) => value)];
  return [];
}
