import * as ast from 'typescript/ast';
import { type Node, SyntaxKind } from 'typescript/ast';
import { followMapped } from './follow-computed.js';
import { followConditional } from './follow-conditional.js';
import { followIndexedAccess, isSpread } from './follow-indexed.js';
import { followDeclarations, followReference, unresolvedWithin } from './follow-named.js';
import type { Resolver } from './resolver.js';
import { queryInProperty } from './schema-query.js';
import {
  trailEndingAt,
  intersectionOfTrails,
  NO_SCOPE,
  type Trail,
  unionOfTrails,
  type Written,
} from './trail.js';

/** A follower gives up after this many steps, because generic aliases can expand without end. */
const MAX_STEPS = 500;

const KINDS = new Map<SyntaxKind, 'string' | 'number' | 'object' | 'other'>([
  [SyntaxKind.StringKeyword, 'string'],
  [SyntaxKind.NumberKeyword, 'number'],
  [SyntaxKind.TypeLiteral, 'object'],
  [SyntaxKind.LiteralType, 'other'],
  [SyntaxKind.BooleanKeyword, 'other'],
  [SyntaxKind.UndefinedKeyword, 'other'],
  [SyntaxKind.VoidKeyword, 'other'],
  [SyntaxKind.NeverKeyword, 'other'],
  [SyntaxKind.FunctionType, 'other'],
]);

/** These nodes only wrap another type, so following goes straight through them. */
const TRANSPARENT = new Set([
  SyntaxKind.ParenthesizedType,
  SyntaxKind.NamedTupleMember,
  SyntaxKind.OptionalType,
  SyntaxKind.RestType,
  SyntaxKind.JSDocTypeExpression,
  SyntaxKind.JSDocOptionalType,
  SyntaxKind.JSDocNullableType,
  SyntaxKind.JSDocNonNullableType,
]);

/** Follows a written type through aliases and utility types, and gathers the comments on the way. */
export class Follower {
  readonly resolver: Resolver;
  readonly #shared: Map<Node, { follower: Follower; trail: Promise<Trail> }>;
  /** The followers whose shared trails this one is waiting for. */
  readonly #awaited = new Set<Follower>();
  #steps = 0;

  constructor(resolver: Resolver, parent?: Follower) {
    this.resolver = resolver;
    this.#shared = parent ? parent.#shared : new Map();
  }

  /** Returns a follower that shares this one's cache, and has its own `MAX_STEPS`. */
  fork(): Follower {
    return new Follower(this.resolver, this);
  }

  async follow(written: Written): Promise<Trail> {
    const { node, scope } = written;
    const kind = KINDS.get(node.kind);
    if (kind) return trailEndingAt(written, kind);
    if (++this.#steps > MAX_STEPS) return trailEndingAt(written, 'opaque');
    const within = (child: Node): Written => ({ node: child, scope });

    if (ast.isTypeReferenceNode(node)) return followReference(this, written, node.typeName);
    if (ast.isExpressionWithTypeArguments(node)) return followReference(this, written, node.expression);
    if (ast.isImportTypeNode(node) && node.qualifier && !node.isTypeOf) {
      return followReference(this, written, node.qualifier);
    }
    if (ast.isUnionTypeNode(node) || ast.isIntersectionTypeNode(node)) {
      const sides = node.types.map(within);
      const trails = await Promise.all(sides.map((side) => this.follow(side)));
      return ast.isUnionTypeNode(node) ? unionOfTrails(trails, sides) : intersectionOfTrails(written, trails);
    }
    if (ast.isArrayTypeNode(node)) return trailEndingAt(written, 'array', { item: within(node.elementType) });
    if (ast.isJSDocVariadicType(node)) return trailEndingAt(written, 'array', { item: within(node.type) });
    if (ast.isTupleTypeNode(node)) {
      const elements = await Promise.all(node.elements.map((element) => this.#spread(within(element))));
      return trailEndingAt(written, 'array', { elements: elements.flat() });
    }
    const isReadonly = ast.isTypeOperatorNode(node) && node.operator === SyntaxKind.ReadonlyKeyword;
    if (isReadonly || TRANSPARENT.has(node.kind)) return this.follow(within((node as ast.RestTypeNode).type));

    const query = queryInProperty(node);
    if (query) return trailEndingAt(written, 'opaque', { query });

    let trail: Trail | undefined;
    if (ast.isMappedTypeNode(node)) trail = await followMapped(this, node, scope);
    else if (ast.isIndexedAccessTypeNode(node)) trail = await followIndexedAccess(this, node, scope);
    else if (ast.isConditionalTypeNode(node)) trail = await followConditional(this, node, scope);
    trail ??= trailEndingAt(written, 'opaque');
    return { ...trail, unresolved: trail.unresolved ?? (await unresolvedWithin(this.resolver, [node])) };
  }

  /** Follows a named type that has no type arguments. All its uses share one trail. */
  async followShared(declarations: Node[]): Promise<Trail> {
    const node = declarations[0]!;
    let shared = this.#shared.get(node);
    if (!shared) {
      const follower = this.fork();
      const trail = Promise.resolve().then(() => followDeclarations(follower, declarations, NO_SCOPE));
      this.#shared.set(node, (shared = { follower, trail }));
    }
    // Aliases that are defined by each other would wait for each other for ever.
    if (shared.follower.#waitsFor(this)) return trailEndingAt({ node, scope: NO_SCOPE }, 'opaque');
    this.#awaited.add(shared.follower);
    return shared.trail.finally(() => this.#awaited.delete(shared.follower));
  }

  /** Returns a tuple's element, or, if it is a spread of another tuple, that tuple's elements. */
  async #spread(element: Written): Promise<Written[]> {
    if (!isSpread(element.node)) return [element];
    const [only, ...others] = (await this.follow(element)).branches;
    return only?.elements && !others.length ? only.elements : [element];
  }

  #waitsFor(other: Follower): boolean {
    return this === other || [...this.#awaited].some((next) => next.#waitsFor(other));
  }
}
