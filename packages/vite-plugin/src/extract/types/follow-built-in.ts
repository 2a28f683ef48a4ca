import * as ast from 'typescript/ast';
import type { Follower } from './follow.js';
import { annotationOf, dottedName } from './resolver.js';
import {
  trailEndingAt,
  withoutSchemaQueries,
  NO_SCOPE,
  asReshaped,
  type Trail,
  type Written,
} from './trail.js';

const LISTS = new Set(['Array', 'ReadonlyArray', 'Set', 'ReadonlySet', 'Iterable', 'ArrayLike']);
const DICTIONARIES = new Set(['Record', 'Map', 'ReadonlyMap']);
const RESHAPING = new Set(['Partial', 'Pick', 'Omit']);
const KEEPING = new Set(['Promise', 'PromiseLike', 'Awaited', 'NoInfer', 'Readonly']);
const NARROWING = new Set(['NonNullable', 'Required', 'Exclude', 'Extract']);

/** Follows one of TypeScript's own generic types, which are known by name. */
export async function followBuiltIn(
  follower: Follower,
  written: Written,
  name: string,
  given: Written[],
): Promise<Trail> {
  const [first, second] = given;
  if (!first) return trailEndingAt(written, 'opaque');
  if (LISTS.has(name)) return trailEndingAt(written, 'array', { item: first });
  if (DICTIONARIES.has(name)) return trailEndingAt(written, 'object', { key: first, value: second });
  if (RESHAPING.has(name)) return asReshaped(await follower.follow(first));
  if (NARROWING.has(name)) return withoutSchemaQueries(await follower.follow(first));
  if (KEEPING.has(name)) return follower.follow(first);
  const source =
    name === 'Parameters' || name === 'ReturnType' ? await functionAt(follower, first) : undefined;
  if (name === 'ReturnType' && source?.type) return follower.follow({ node: source.type, scope: NO_SCOPE });
  if (name === 'Parameters' && source) {
    const elements = source.parameters
      .filter((one) => dottedName(one.name) !== 'this')
      .map((one) => ({ node: annotationOf(one) ?? one, scope: NO_SCOPE }));
    return trailEndingAt(written, 'array', { elements });
  }
  return trailEndingAt(written, 'opaque');
}

/** Finds the declaration of `f` in `typeof f`, if it has just one signature. */
async function functionAt(
  follower: Follower,
  { node }: Written,
): Promise<ast.FunctionLikeDeclaration | undefined> {
  const [declaration, overload] = ast.isTypeQueryNode(node)
    ? (await follower.resolver.meaningOf(node.exprName)).declarations
    : [];
  const value =
    declaration && ast.isVariableDeclaration(declaration) && !declaration.type
      ? declaration.initializer
      : declaration;
  return value && !overload && ast.isFunctionLikeDeclaration(value) ? value : undefined;
}
