import * as ast from 'typescript/ast';
import { type Node, SyntaxKind } from 'typescript/ast';
import { followMapped } from './follow-computed.js';
import { followConditional } from './follow-conditional.js';
import { followIndexedAccess, isSpread } from './follow-indexed.js';
import { followDeclarations, followReference, unresolvedWithin } from './follow-named.js';
import type { Names } from './names.js';
import { queryInProperty } from './schema-query.js';
import { endAt, intersect, NO_SCOPE, type Trail, unite, type Written } from './trail.js';

/** Generic aliases can unfold without end. */
const MOST_STEPS = 500;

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

/** Wrappers that say nothing of their own. */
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
  readonly names: Names;
  readonly #shared: Map<Node, { follower: Follower; trail: Promise<Trail> }>;
  readonly #awaited = new Set<Follower>();
  #steps = 0;

  constructor(names: Names, parent?: Follower) {
    this.names = names;
    this.#shared = parent ? parent.#shared : new Map();
  }

  /** A follower with a fresh allowance of steps. */
  fork(): Follower {
    return new Follower(this.names, this);
  }

  async follow(written: Written): Promise<Trail> {
    const { node, scope } = written;
    const kind = KINDS.get(node.kind);
    if (kind) return endAt(written, kind);
    if (++this.#steps > MOST_STEPS) return endAt(written, 'opaque');
    const within = (child: Node): Written => ({ node: child, scope });

    if (ast.isTypeReferenceNode(node)) return followReference(this, written, node.typeName);
    if (ast.isExpressionWithTypeArguments(node)) return followReference(this, written, node.expression);
    if (ast.isImportTypeNode(node) && node.qualifier && !node.isTypeOf) {
      return followReference(this, written, node.qualifier);
    }
    if (ast.isUnionTypeNode(node) || ast.isIntersectionTypeNode(node)) {
      const sides = node.types.map(within);
      const trails = await Promise.all(sides.map((side) => this.follow(side)));
      return ast.isUnionTypeNode(node) ? unite(trails, sides) : intersect(written, trails);
    }
    if (ast.isArrayTypeNode(node)) return endAt(written, 'array', { item: within(node.elementType) });
    if (ast.isJSDocVariadicType(node)) return endAt(written, 'array', { item: within(node.type) });
    if (ast.isTupleTypeNode(node)) {
      const elements = await Promise.all(node.elements.map((element) => this.#spread(within(element))));
      return endAt(written, 'array', { elements: elements.flat() });
    }
    const isReadonly = ast.isTypeOperatorNode(node) && node.operator === SyntaxKind.ReadonlyKeyword;
    if (isReadonly || TRANSPARENT.has(node.kind)) return this.follow(within((node as ast.RestTypeNode).type));

    const query = queryInProperty(node);
    if (query) return endAt(written, 'opaque', { query });

    let trail: Trail | undefined;
    if (ast.isMappedTypeNode(node)) trail = await followMapped(this, node, scope);
    else if (ast.isIndexedAccessTypeNode(node)) trail = await followIndexedAccess(this, node, scope);
    else if (ast.isConditionalTypeNode(node)) trail = await followConditional(this, node, scope);
    trail ??= endAt(written, 'opaque');
    return { ...trail, unresolved: trail.unresolved ?? (await unresolvedWithin(this.names, [node])) };
  }

  /** The trail of a named type without type arguments, which is followed once for all its uses. */
  async followShared(declarations: Node[]): Promise<Trail> {
    const node = declarations[0]!;
    let shared = this.#shared.get(node);
    if (!shared) {
      const follower = this.fork();
      const trail = Promise.resolve().then(() => followDeclarations(follower, declarations, NO_SCOPE));
      this.#shared.set(node, (shared = { follower, trail }));
    }
    // An alias that is its own definition would wait for itself.
    if (shared.follower.#reaches(this)) return endAt({ node, scope: NO_SCOPE }, 'opaque');
    this.#awaited.add(shared.follower);
    return shared.trail.finally(() => this.#awaited.delete(shared.follower));
  }

  /** A tuple's element, or the elements of a tuple that is spread into it. */
  async #spread(element: Written): Promise<Written[]> {
    if (!isSpread(element.node)) return [element];
    const [only, ...others] = (await this.follow(element)).branches;
    return only?.elements && !others.length ? only.elements : [element];
  }

  #reaches(other: Follower): boolean {
    return this === other || [...this.#awaited].some((next) => next.#reaches(other));
  }
}
