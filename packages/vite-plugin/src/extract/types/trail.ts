import type { Node } from 'typescript/ast';
import { type Doc, asInherited } from '../comments/doc.js';

/**
 * A type as the author wrote it: its syntax, and the type arguments that are in scope there. The checker
 * cannot supply this, because it forgets that a `string` was written as an alias with tags.
 */
export interface Written {
  node: Node;
  scope: TypeArguments;
}

/** Maps each type parameter to its argument. For the `K` of a mapped type, the argument is the current key. */
export type TypeArguments = ReadonlyMap<Node, Written | string>;

export const NO_SCOPE: TypeArguments = new Map();

/** One alternative of a written type, once its aliases are followed. */
export interface Branch extends Written {
  /**
   * `opaque` means that following stopped here, so the type could be anything. `other` is a literal, `null`
   * or the like.
   */
  kind: 'string' | 'number' | 'array' | 'object' | 'other' | 'opaque';
  docs: Doc[];
  /** The alternative as it was written in its union, before its aliases were followed. */
  origin: Written;
  /** An array has an `item`, a tuple has `elements`, and a `Record` or `Map` has a `key` and a `value`. */
  item?: Written;
  elements?: Written[];
  key?: Written;
  value?: Written;
  /** The sides of an intersection, or an interface's bases. */
  parts?: Branch[];
  /**
   * This is set if the type is written like `z.infer<typeof Order>`, and so may come from a Standard Schema.
   */
  query?: SchemaQuery;
  /** For a property that was picked from an opaque type, this is that type. Lost rules are looked for there. */
  source?: Written;
}

/** The `typeof Order` of `z.infer<typeof Order>` or `typeof Order.infer`. */
export interface SchemaQuery {
  /** The schema's name. */
  name: Node;
  /** Whether the type asks for the schema's input, as `z.input` does, and not for its output. */
  isInput: boolean;
}

/**
 * What following a written type has found. A trail only adds comments, and the checker's type decides the
 * shape.
 */
export interface Trail {
  docs: Doc[];
  branches: Branch[];
  /** A name on the way that could not be resolved. */
  unresolved?: string;
}

export const NO_TRAIL: Trail = { docs: [], branches: [] };

/** Returns a trail with one branch, for a type that is not followed any further. */
export function trailEndingAt(written: Written, kind: Branch['kind'], more?: Partial<Branch>): Trail {
  return { docs: [], branches: [{ ...written, kind, docs: [], origin: written, ...more }] };
}

export function withDocs(docs: Doc[], trail: Trail): Trail {
  return docs.length ? { ...trail, docs: [...docs, ...trail.docs] } : trail;
}

export function unionOfTrails(trails: Trail[], origins: Written[]): Trail {
  return {
    docs: [],
    branches: trails.flatMap(({ docs, branches }, index) => {
      // A tag on a union need not fit each of its alternatives.
      const shared = branches.length === 1 ? docs : docs.map(asInherited);
      return branches.map((branch) => ({
        ...branch,
        docs: [...shared, ...branch.docs],
        origin: branches.length === 1 ? origins[index]! : branch.origin,
      }));
    }),
    unresolved: firstUnresolved(trails),
  };
}

export function intersectionOfTrails(written: Written, trails: Trail[]): Trail {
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

/**
 * Adapts a trail to `Partial`, `Pick` and the like. The description still holds, but the object's own tags
 * may not.
 */
export function asReshaped(trail: Trail): Trail {
  const docs = trail.docs.map((doc) => (doc.tags.length ? { ...doc, tags: [], unfollowed: [doc] } : doc));
  return { ...withoutSchemaQueries(trail), docs };
}

/** Unlinks a trail from its Standard Schemas, once the type allows other values than the schemas do. */
export function withoutSchemaQueries(trail: Trail): Trail {
  const branches = trail.branches.map((branch) => (branch.query ? { ...branch, query: undefined } : branch));
  return { ...trail, branches };
}

function firstUnresolved(trails: Trail[]): string | undefined {
  return trails.find((trail) => trail.unresolved)?.unresolved;
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Gives an object a number of its own, so that it can be part of a string key. */
export function serialOf(thing: object): number {
  if (!serials.has(thing)) serials.set(thing, ++lastSerial);
  return serials.get(thing)!;
}

/**
 * Returns a key that is equal for scopes with the same arguments, or undefined if they are nested too deep to
 * compare.
 */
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
