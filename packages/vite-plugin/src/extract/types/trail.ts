import type { Node } from 'typescript/ast';
import { type Doc, inherit } from '../comments/doc.js';

/** A type as the author wrote it. The checker forgets that a `string` was written as a tagged alias. */
export interface Written {
  node: Node;
  scope: TypeArguments;
}

/** What each type parameter was given. A string is the key that a mapped type is at. */
export type TypeArguments = ReadonlyMap<Node, Written | string>;

export const NO_SCOPE: TypeArguments = new Map();

/** One alternative of a written type, once its aliases are followed. */
export interface Branch extends Written {
  /** `opaque` could be anything; `other` is a literal, `null` or the like. */
  kind: 'string' | 'number' | 'array' | 'object' | 'other' | 'opaque';
  docs: Doc[];
  /** The alternative as it stands in its union. */
  origin: Written;
  item?: Written;
  elements?: Written[];
  key?: Written;
  value?: Written;
  /** The sides of an intersection, or an interface's bases. */
  parts?: Branch[];
  /** It is written as the type of what may be a Standard Schema. */
  query?: SchemaQuery;
  /** The type that it was reshaped or cut from, if that could not be followed. */
  source?: Written;
}

/** The `typeof Order` of `z.infer<typeof Order>` or `typeof Order.infer`. */
export interface SchemaQuery {
  /** The schema's name. */
  name: Node;
  /** It asks for what the schema takes, and not for what it gives. */
  isInput: boolean;
}

/** What following a written type has found. It only ever adds notes: the checker's type decides the shape. */
export interface Trail {
  docs: Doc[];
  branches: Branch[];
  /** A name on the way that stands for nothing. */
  unresolved?: string;
}

export const NO_TRAIL: Trail = { docs: [], branches: [] };

export function endAt(written: Written, kind: Branch['kind'], more?: Partial<Branch>): Trail {
  return { docs: [], branches: [{ ...written, kind, docs: [], origin: written, ...more }] };
}

export function withDocs(docs: Doc[], trail: Trail): Trail {
  return docs.length ? { ...trail, docs: [...docs, ...trail.docs] } : trail;
}

export function unite(trails: Trail[], origins: Written[]): Trail {
  return {
    docs: [],
    branches: trails.flatMap(({ docs, branches }, index) => {
      // A tag on a union need not fit each of its alternatives.
      const shared = branches.length === 1 ? docs : docs.map(inherit);
      return branches.map((branch) => ({
        ...branch,
        docs: [...shared, ...branch.docs],
        origin: branches.length === 1 ? origins[index]! : branch.origin,
      }));
    }),
    unresolved: firstUnresolved(trails),
  };
}

export function intersect(written: Written, trails: Trail[]): Trail {
  const parts = trails.flatMap(({ branches }) => (branches.length === 1 ? branches : []));
  const union = trails.find(({ branches }) => branches.length > 1);
  const join = (sides: Branch[]): Branch => {
    const lead = sides.find(({ kind }) => kind !== 'object' && kind !== 'opaque');
    return {
      ...lead,
      node: written.node,
      origin: written,
      kind: lead?.kind ?? (sides.some(({ kind }) => kind === 'object') ? 'object' : 'opaque'),
      scope: new Map([written, ...sides].flatMap(({ scope }) => [...scope])),
      docs: sides.flatMap(({ docs }) => docs),
      parts: sides,
    };
  };
  return {
    docs: trails.flatMap(({ docs }) => docs),
    branches: union ? union.branches.map((branch) => join([branch, ...parts])) : [join(parts)],
    unresolved: firstUnresolved(trails),
  };
}

/** The same object with keys added, dropped or made optional: its description holds, and its own tags may not. */
export function reshaped(trail: Trail): Trail {
  const docs = trail.docs.map((doc) => (doc.tags.length ? { ...doc, tags: [], unfollowed: [doc] } : doc));
  return { ...narrowed(trail), docs };
}

/** The type takes other values than it did, so a Standard Schema that it came from no longer describes it. */
export function narrowed(trail: Trail): Trail {
  const branches = trail.branches.map((branch) => (branch.query ? { ...branch, query: undefined } : branch));
  return { ...trail, branches };
}

function firstUnresolved(trails: Trail[]): string | undefined {
  return trails.find((trail) => trail.unresolved)?.unresolved;
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

export function serialOf(thing: object): number {
  if (!serials.has(thing)) serials.set(thing, ++lastSerial);
  return serials.get(thing)!;
}

/** Equal for scopes that bind the same written types. Undefined if they are nested too deep to settle. */
export function keyOfScope(scope: TypeArguments, depth = 3): string | undefined {
  let key = '';
  for (const given of scope.values()) {
    if (typeof given === 'string') {
      key += `${JSON.stringify(given)},`;
      continue;
    }
    const inner = depth ? keyOfScope(given.scope, depth - 1) : undefined;
    if (inner === undefined) return undefined;
    key += `${serialOf(given.node)}(${inner})`;
  }
  return key;
}
