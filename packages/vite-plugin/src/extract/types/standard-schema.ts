// Reads input that is typed from a schema of zod, valibot, ArkType or another library with
// https://standardschema.dev.
import type { Node } from 'typescript/ast';
import { type Type, TypeFlags } from 'typescript/async';
import type { Doc } from '../comments/doc.js';
import { placeOfNode } from '../comments/docs-of.js';
import { mentionsTypeParameter, simplifyWritten } from './follow-named.js';
import { type Resolver, dottedName } from './resolver.js';
import type { TypeReader } from './reader.js';
import { importableValueOf } from './importable-value.js';
import type { TypeRoute } from './route.js';
import type { Value } from './shape.js';
import { type Branch, trailEndingAt, NO_SCOPE, type Trail } from './trail.js';

/**
 * Reads a type whose alternatives may be typed from schemas. It returns undefined if none of them really is.
 */
export async function readSchemas(
  reader: TypeReader,
  { docs, branches }: Trail,
  route: TypeRoute,
): Promise<Value | undefined> {
  const others = branches.filter(({ query }) => !query).map(({ origin }) => simplifyWritten(origin).node);
  if (others.some(mentionsTypeParameter)) return undefined;
  const schemas = await Promise.all(branches.map((branch) => readSchema(reader, branch, route)));
  if (!schemas.some(Boolean)) return undefined;
  const members = await Promise.all(
    branches.map(async (branch, index) => {
      const alone = { docs: branch.docs, branches: [{ ...branch, docs: [], query: undefined }] };
      return (
        schemas[index] ??
        reader.read(await reader.resolver.typeAt(simplifyWritten(branch.origin).node), alone, route)
      );
    }),
  );
  if (members.length > 1) return { shape: { kind: 'union', members }, docs };
  return { shape: members[0]!.shape, docs: [...docs, ...members[0]!.docs] };
}

/**
 * Reads the type that a schema accepts. The agent must send that, even if the function takes the schema's
 * output.
 */
async function readSchema(
  reader: TypeReader,
  { query, node, docs }: Branch,
  route: TypeRoute,
): Promise<Value | undefined> {
  if (!query) return undefined;
  const { resolver } = reader;
  const sides = await inputAndOutputOf(resolver, query.name);
  if (!sides) return undefined;
  const taken = query.isInput ? sides.input : sides.output;
  // Other helpers, such as one for the schema's errors, take `typeof Order` too, so the type must match the
  // schema's.
  if (!mentionsTypeParameter(node) && !(await areAlike(resolver, await resolver.typeAt(node), taken)))
    return undefined;
  const schema = await importableValueOf(resolver, query.name);
  if (!schema) return undefined;

  // A schema annotated as `ZodType<Order>` has an unknown input type, so the function's own type is used.
  const type = sides.input.flags & (TypeFlags.Any | TypeFlags.Unknown) ? taken : sides.input;
  const input = await reader.read(
    type,
    trailEndingAt({ node: query.name, scope: NO_SCOPE }, 'opaque'),
    route,
  );
  const use = { ...placeOfNode(query.name), name: dottedName(query.name), schema, keepsInput: query.isInput };
  const doc: Doc = { file: node.getSourceFile(), description: '', tags: [], schema: use };
  // Wrapping the shape in a union of one keeps it from being merged with the literals of a union around it.
  return { shape: { kind: 'union', members: [input] }, docs: [...docs, doc] };
}

/** Returns the input and output types that a value declares, if it is a Standard Schema. */
export async function inputAndOutputOf(
  resolver: Resolver,
  name: Node,
): Promise<{ input: Type; output: Type } | undefined> {
  const { checker } = resolver;
  const within = async (type: Type | undefined, key: string): Promise<Type | undefined> => {
    const symbol = type && (await (await checker.getNonNullableType(type))!.getProperty(key));
    return symbol && checker.getTypeOfSymbol(symbol);
  };
  const types = await within(await within(await resolver.typeAt(name), '~standard'), 'types');
  const [input, output] = await Promise.all([within(types, 'input'), within(types, 'output')]);
  return input && output && { input, output };
}

async function areAlike({ checker }: Resolver, a: Type, b: Type): Promise<boolean> {
  return a === b || ((await checker.isTypeAssignableTo(a, b)) && checker.isTypeAssignableTo(b, a));
}
