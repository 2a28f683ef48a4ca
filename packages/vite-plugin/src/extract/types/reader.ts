import type { Node, SourceFile } from 'typescript/ast';
import { ObjectFlags, type Type, TypeFlags } from 'typescript/async';
import { getOrCreate } from '../../get-or-create.js';
import { declaresType } from './follow-named.js';
import type { Follower } from './follow.js';
import { isTopLevel, type Resolver } from './resolver.js';
import { readObjectType } from './object-types.js';
import type { TypeRoute } from './route.js';
import { patternOf, scalarShape } from './scalars.js';
import { ANY, withoutDocs, type Direction, TOO_LARGE, type Shape, unresolved, type Value } from './shape.js';
import { readSchemas } from './standard-schema.js';
import { type Branch, keyOfScope, NO_SCOPE, NO_TRAIL, serialOf, type Trail, type Written } from './trail.js';
import { deadEnds, rulesBehind } from './unfollowed.js';
import { literalsAbsorbedBy, branchesFor, readUnion } from './unions.js';

/** The runtime refuses input that is nested deeper than this. */
const MAX_DEPTH = 64;
/** Reading one function stops after this many shapes, because a generic type can expand without end. */
const MAX_SHAPES = 3000;

const TEXTUAL = TypeFlags.TemplateLiteral | TypeFlags.StringMapping;
/** This marks a cache key whose type arguments are nested too deep to compare. */
const NO_STABLE_KEY = '\0';

/**
 * Turns the checker's types into shapes. A shape is returned before it is filled in, so that a recursive type
 * does not wait for itself, and so that the questions of all tools at one depth reach the compiler as one
 * batch.
 */
export class TypeReader {
  readonly direction: Direction;
  readonly resolver: Resolver;
  readonly #follower: Follower;
  readonly #shapes = new Map<string, Shape>();
  readonly #annotations = new Map<SourceFile, Map<string, Promise<Value>>>();

  constructor(direction: Direction, follower: Follower) {
    this.direction = direction;
    this.resolver = follower.resolver;
    this.#follower = follower;
  }

  /** Each use gets a fresh follower, so that one large type does not use up the steps of the next. */
  get follower(): Follower {
    return this.#follower.fork();
  }

  /** Reads a type annotation that has no type parameters to fill in. Equal ones in one file are read once. */
  readAnnotation(node: Node, route: TypeRoute): Promise<Value> {
    const read = async (): Promise<Value> => {
      const [type, trail] = await Promise.all([
        this.resolver.typeAt(node),
        this.follower.follow({ node, scope: NO_SCOPE }),
      ]);
      return this.read(type, trail, route);
    };
    const file = node.getSourceFile();
    const text = file.text.slice(node.pos, node.end);
    // A type literal has places of its own, for errors, and `typeof` may name a parameter.
    if (/\{|typeof/.test(text) || !isTopLevel(node)) return read();
    return getOrCreate(
      getOrCreate(this.#annotations, file, () => new Map<string, Promise<Value>>()),
      text,
      read,
    );
  }

  async readWritten(type: Type, written: Written | undefined, route: TypeRoute): Promise<Value> {
    return this.read(type, written ? await this.follower.follow(written) : NO_TRAIL, route);
  }

  /**
   * Reads a type, with the comments that its trail found. For input, it also notes the rules that the trail
   * missed.
   */
  async read(type: Type, trail: Trail, route: TypeRoute): Promise<Value> {
    const ends = this.direction === 'input' ? deadEnds(trail.branches) : [];
    if (!ends.length) return this.#readFollowed(type, trail, route);
    const typed = trail.branches.some(({ query }) => query) && (await readSchemas(this, trail, route));
    if (typed) return typed;
    const [{ shape, docs }, notes] = await Promise.all([
      this.#readFollowed(type, trail, route),
      rulesBehind(this.resolver, ends),
    ]);
    return { shape, docs: [...docs, ...notes] };
  }

  async #readFollowed(type: Type, trail: Trail, route: TypeRoute): Promise<Value> {
    if (trail.unresolved) return withoutDocs(unresolved(trail.unresolved));
    // A result that the checker cannot type may be anything. Input must have a known type, so there it is an
    // error.
    if (type.isErrorType()) return withoutDocs(this.direction === 'input' ? unresolved('') : ANY);
    if (type.flags & TypeFlags.Union && !(type.flags & TypeFlags.Boolean)) {
      const own = trail.branches.some(({ kind }) => kind !== 'opaque')
        ? NO_TRAIL
        : await this.#ownTrail(type);
      const branches = own.branches.length ? own.branches : trail.branches;
      const key = branches
        .map((branch) => `${keyOfBranch(branch)}${branch.docs.map(serialOf).join()}`)
        .join('|');
      const shape = this.#sharedShape(type, key, route, (inner) => readUnion(this, type, branches, inner));
      return { shape, docs: [...trail.docs, ...own.docs] };
    }
    const members = await this.readMember(type, trail.branches, route);
    if (members.length > 1) return { shape: { kind: 'union', members }, docs: trail.docs };
    return { shape: members[0]!.shape, docs: [...trail.docs, ...members[0]!.docs] };
  }

  /**
   * Reads a type that is not a union, once for each way that it was written. The checker merges `Email |
   * Phone` into one `string`, but each alias has its own tags.
   */
  async readMember(type: Type, branches: Branch[], route: TypeRoute): Promise<Value[]> {
    const matches = await branchesFor(this, type, branches);
    const reading = (matches.length ? matches : [undefined]).map((branch) =>
      this.#readAlternative(type, branch, route),
    );
    const isNarrowed =
      type.flags & (TypeFlags.String | TypeFlags.Number) && matches.some(({ docs }) => docs.length);
    const absorbed = isNarrowed ? await literalsAbsorbedBy(this, type, branches) : [];
    return Promise.all([
      ...reading,
      ...absorbed.map((other) => this.#readAlternative(other, undefined, route)),
    ]);
  }

  async #readAlternative(type: Type, branch: Branch | undefined, route: TypeRoute): Promise<Value> {
    let docs = branch?.docs ?? [];
    const scalar = scalarShape(type, this.direction);
    if (scalar) return { shape: scalar, docs };

    const parts = type.isIntersectionType() ? await type.getTypes() : [type];
    if (parts.some(({ flags }) => flags & TEXTUAL) && !parts.some((part) => part.isLiteralType())) {
      return { shape: { kind: 'string', pattern: await patternOf(type) }, docs };
    }
    // In `string & Brand`, only the primitive reaches JSON.
    const primitive = parts.find(({ flags }) => flags & TypeFlags.Primitive);
    if (primitive) return { shape: scalarShape(primitive, this.direction) ?? ANY, docs };
    if (parts.some(({ flags }) => flags & TypeFlags.Instantiable)) {
      const limit = await this.resolver.checker.getBaseConstraintOfType(type);
      if (!limit || limit === type) return { shape: ANY, docs };
      return this.read(limit, { docs: [], branches: branch ? [branch] : [] }, route);
    }

    if (!branch || branch.kind === 'opaque') {
      const own = await this.#ownTrail(type);
      if (own.unresolved) return withoutDocs(unresolved(own.unresolved));
      docs = [...docs, ...own.docs];
      if (own.branches.length) branch = own.branches.length === 1 ? own.branches[0] : undefined;
    }
    // An object's properties have their own comments, so it needs no opaque branch and can stay one shared
    // shape.
    const isList = type.isTypeReference() && !type.isClassOrInterface();
    const owner = branch?.kind === 'opaque' && !isList ? undefined : branch;
    const shape = this.#sharedShape(type, keyOfBranch(owner), route, (inner) =>
      readObjectType(this, type, owner, inner),
    );
    return { shape, docs };
  }

  /**
   * Follows the name that the checker itself knows the type by. This finds comments when the written type is
   * opaque.
   */
  async #ownTrail(type: Type): Promise<Trail> {
    const isNamed =
      type.isObjectType() && type.objectFlags & (ObjectFlags.ClassOrInterface | ObjectFlags.Reference);
    const symbol = (await type.getAliasSymbol()) ?? (isNamed ? await type.getSymbol() : undefined);
    const declarations = symbol ? (await this.resolver.declarationsOf(symbol)).filter(declaresType) : [];
    const trail = declarations.length ? await this.follower.followShared(declarations) : NO_TRAIL;
    return trail.unresolved || trail.branches.some(({ kind }) => kind !== 'opaque')
      ? trail
      : { ...trail, branches: [] };
  }

  /** Returns the one shape for this type as it was written (`notes`). On first use, it starts `fill` in the background. */
  #sharedShape(
    type: Type,
    notes: string,
    route: TypeRoute,
    fill: (route: TypeRoute) => Promise<Shape>,
  ): Shape {
    const key = `${type.id} ${notes}`;
    const known = this.#shapes.get(key);
    if (known) return known;
    // The cache cannot recognise recursion without a stable key, so the route is searched for the same type.
    if (notes.includes(NO_STABLE_KEY)) {
      for (let above: TypeRoute | undefined = route; above; above = above.parent) {
        if (above.type === type) return above.shape!;
      }
    }
    if (route.depth > MAX_DEPTH || route.filling.length > MAX_SHAPES)
      return this.direction === 'input' ? TOO_LARGE : ANY;

    const shape: Shape = { kind: 'any' };
    this.#shapes.set(key, shape);
    const depth = route.depth + (type.isUnionType() ? 0 : 1);
    const filled = fill({ parent: route, type, shape, depth, filling: route.filling });
    route.filling.push(
      filled.then(
        (content) => void Object.assign(shape, content),
        (error: unknown) => error,
      ),
    );
    return shape;
  }
}

/** Returns a key that is equal for branches that give a type the same comments. */
function keyOfBranch(branch: Branch | undefined): string {
  if (!branch) return '';
  return `${serialOf(branch.node)}:${keyOfScope(branch.scope) ?? NO_STABLE_KEY + serialOf(branch.scope)}`;
}
