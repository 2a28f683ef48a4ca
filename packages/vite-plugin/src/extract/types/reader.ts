import type { Node, SourceFile } from 'typescript/ast';
import { ObjectFlags, type Type, TypeFlags } from 'typescript/async';
import { remember, textOf } from '../compiler/source.js';
import { declaresType } from './follow-named.js';
import type { Follower } from './follow.js';
import { isTopLevel, type Names } from './names.js';
import { readObjectType } from './object-types.js';
import type { TypeRoute } from './route.js';
import { patternOf, scalarShape } from './scalars.js';
import { ANY, bare, type Direction, ENDLESS, type Shape, unresolved, type Value } from './shape.js';
import { readSchemas } from './standard-schema.js';
import { type Branch, keyOfScope, NO_SCOPE, NO_TRAIL, serialOf, type Trail, type Written } from './trail.js';
import { deadEnds, rulesBehind } from './unfollowed.js';
import { absorbedBy, branchesFor, readUnion } from './unions.js';

/** The runtime takes no input that is nested deeper. */
const DEEPEST = 64;
const MOST_SHAPES = 3000;

/**
 * Turns the checker's types into shapes. A shape is handed out before it is filled, so that recursive types
 * cannot wait for themselves, and so that the questions of all tools at one depth reach the compiler as one batch.
 */
export class TypeReader {
  readonly direction: Direction;
  readonly names: Names;
  readonly #follower: Follower;
  readonly #shapes = new Map<string, Shape>();
  readonly #annotations = new Map<SourceFile, Map<string, Promise<Value>>>();

  constructor(direction: Direction, follower: Follower) {
    this.direction = direction;
    this.names = follower.names;
    this.#follower = follower;
  }

  get follower(): Follower {
    return this.#follower.fork();
  }

  /** Reads a type annotation that has no type parameters to fill in. Equal ones in one file are read once. */
  readAnnotation(node: Node, route: TypeRoute): Promise<Value> {
    const read = async (): Promise<Value> => {
      const [type, trail] = await Promise.all([
        this.names.typeAt(node),
        this.follower.follow({ node, scope: NO_SCOPE }),
      ]);
      return this.read(type, trail, route);
    };
    const file = node.getSourceFile();
    const text = textOf(file).slice(node.pos, node.end);
    // A type literal has places of its own, for errors, and `typeof` may name a parameter.
    if (/\{|typeof/.test(text) || !isTopLevel(node)) return read();
    return remember(
      remember(this.#annotations, file, () => new Map<string, Promise<Value>>()),
      text,
      read,
    );
  }

  async readWritten(type: Type, written: Written | undefined, route: TypeRoute): Promise<Value> {
    return this.read(type, written ? await this.follower.follow(written) : NO_TRAIL, route);
  }

  async read(type: Type, trail: Trail, route: TypeRoute): Promise<Value> {
    const ends = this.direction === 'input' ? deadEnds(trail.branches) : [];
    if (!ends.length) return this.#readFollowed(type, trail, route);
    const typed = trail.branches.some(({ query }) => query) && (await readSchemas(this, trail, route));
    if (typed) return typed;
    const [{ shape, docs }, notes] = await Promise.all([
      this.#readFollowed(type, trail, route),
      rulesBehind(this.names, ends),
    ]);
    return { shape, docs: [...docs, ...notes] };
  }

  async #readFollowed(type: Type, trail: Trail, route: TypeRoute): Promise<Value> {
    if (trail.unresolved) return bare(unresolved(trail.unresolved));
    // A result inferred from code that the checker cannot type may be anything, and `{}` says just that.
    if (type.isErrorType()) return bare(this.direction === 'input' ? unresolved('') : ANY);
    if (type.flags & TypeFlags.Union && !(type.flags & TypeFlags.Boolean)) {
      const own = trail.branches.some(({ kind }) => kind !== 'opaque')
        ? NO_TRAIL
        : await this.#ownTrail(type);
      const branches = own.branches.length ? own.branches : trail.branches;
      const key = branches.map((branch) => `${keyOf(branch)}${branch.docs.map(serialOf).join()}`).join('|');
      const shape = this.#share(type, key, route, (inner) => readUnion(this, type, branches, inner));
      return { shape, docs: [...trail.docs, ...own.docs] };
    }
    const members = await this.readMember(type, trail.branches, route);
    if (members.length > 1) return { shape: { kind: 'union', members }, docs: trail.docs };
    return { shape: members[0]!.shape, docs: [...trail.docs, ...members[0]!.docs] };
  }

  /** A type that is no union, once for each way in which it was written: `Email | Phone` is one `string`. */
  async readMember(type: Type, branches: Branch[], route: TypeRoute): Promise<Value[]> {
    const matches = await branchesFor(this, type, branches);
    const reading = (matches.length ? matches : [undefined]).map((branch) => this.#read(type, branch, route));
    const isNarrowed =
      type.flags & (TypeFlags.String | TypeFlags.Number) && matches.some(({ docs }) => docs.length);
    const absorbed = isNarrowed ? await absorbedBy(this, type, branches) : [];
    return Promise.all([...reading, ...absorbed.map((other) => this.#read(other, undefined, route))]);
  }

  async #read(type: Type, branch: Branch | undefined, route: TypeRoute): Promise<Value> {
    let docs = branch?.docs ?? [];
    const scalar = scalarShape(type, this.direction);
    if (scalar) return { shape: scalar, docs };

    const parts = type.isIntersectionType() ? await type.getTypes() : [type];
    if (parts.some(({ flags }) => flags & TEXTUAL) && !parts.some((part) => part.isLiteralType())) {
      return { shape: { kind: 'string', pattern: await patternOf(type) }, docs };
    }
    // A brand only marks the primitive that it is joined to.
    const primitive = parts.find(({ flags }) => flags & TypeFlags.Primitive);
    if (primitive) return { shape: scalarShape(primitive, this.direction) ?? ANY, docs };
    if (parts.some(({ flags }) => flags & TypeFlags.Instantiable)) {
      const limit = await this.names.checker.getBaseConstraintOfType(type);
      if (!limit || limit === type) return { shape: ANY, docs };
      return this.read(limit, { docs: [], branches: branch ? [branch] : [] }, route);
    }

    if (!branch || branch.kind === 'opaque') {
      const own = await this.#ownTrail(type);
      if (own.unresolved) return bare(unresolved(own.unresolved));
      docs = [...docs, ...own.docs];
      if (own.branches.length) branch = own.branches.length === 1 ? own.branches[0] : undefined;
    }
    // Objects find their own notes, so one that is reached in several ways stays one shape.
    const isList = type.isTypeReference() && !type.isClassOrInterface();
    const owner = branch?.kind === 'opaque' && !isList ? undefined : branch;
    const shape = this.#share(type, keyOf(owner), route, (inner) => readObjectType(this, type, owner, inner));
    return { shape, docs };
  }

  /** The trail of the name that the checker itself knows the type by. */
  async #ownTrail(type: Type): Promise<Trail> {
    const isNamed =
      type.isObjectType() && type.objectFlags & (ObjectFlags.ClassOrInterface | ObjectFlags.Reference);
    const symbol = (await type.getAliasSymbol()) ?? (isNamed ? await type.getSymbol() : undefined);
    const declarations = symbol ? (await this.names.declarationsOf(symbol)).filter(declaresType) : [];
    const trail = declarations.length ? await this.follower.followShared(declarations) : NO_TRAIL;
    return trail.unresolved || trail.branches.some(({ kind }) => kind !== 'opaque')
      ? trail
      : { ...trail, branches: [] };
  }

  #share(type: Type, notes: string, route: TypeRoute, fill: (route: TypeRoute) => Promise<Shape>): Shape {
    const key = `${type.id} ${notes}`;
    const known = this.#shapes.get(key);
    if (known) return known;
    if (notes.includes(UNSETTLED)) {
      for (let above: TypeRoute | undefined = route; above; above = above.parent) {
        if (above.type === type) return above.shape!;
      }
    }
    if (route.depth > DEEPEST || route.filling.length > MOST_SHAPES)
      return this.direction === 'input' ? ENDLESS : ANY;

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

const TEXTUAL = TypeFlags.TemplateLiteral | TypeFlags.StringMapping;
const UNSETTLED = '\0';

/** Equal for branches that put the same notes on a type. */
function keyOf(branch: Branch | undefined): string {
  if (!branch) return '';
  return `${serialOf(branch.node)}:${keyOfScope(branch.scope) ?? UNSETTLED + serialOf(branch.scope)}`;
}
