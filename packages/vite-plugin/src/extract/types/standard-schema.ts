// Input that is typed from a schema of zod, valibot, ArkType or another library with https://standardschema.dev.
import type { Node } from 'typescript/ast';
import { type Type, TypeFlags } from 'typescript/async';
import type { Doc } from '../comments/doc.js';
import { placeOf } from '../comments/docs-of.js';
import { mentionsTypeParameter, simplest } from './follow-named.js';
import { type Names, spell } from './names.js';
import type { TypeReader } from './reader.js';
import { referenceTo } from './reference.js';
import type { TypeRoute } from './route.js';
import type { Value } from './shape.js';
import { type Branch, endAt, NO_SCOPE, type Trail } from './trail.js';

/** Reads a type of which some alternatives are a schema's. Undefined if none proves to be. */
export async function readSchemas(
  reader: TypeReader,
  { docs, branches }: Trail,
  route: TypeRoute,
): Promise<Value | undefined> {
  const others = branches.filter(({ query }) => !query).map(({ origin }) => simplest(origin).node);
  if (others.some(mentionsTypeParameter)) return undefined;
  const schemas = await Promise.all(branches.map((branch) => readSchema(reader, branch, route)));
  if (!schemas.some(Boolean)) return undefined;
  const members = await Promise.all(
    branches.map(async (branch, index) => {
      const alone = { docs: branch.docs, branches: [{ ...branch, docs: [], query: undefined }] };
      return (
        schemas[index] ?? reader.read(await reader.names.typeAt(simplest(branch.origin).node), alone, route)
      );
    }),
  );
  if (members.length > 1) return { shape: { kind: 'union', members }, docs };
  return { shape: members[0]!.shape, docs: [...docs, ...members[0]!.docs] };
}

/** What the agent must send, which is the schema's input side whichever side the function takes. */
async function readSchema(
  reader: TypeReader,
  { query, node, docs }: Branch,
  route: TypeRoute,
): Promise<Value | undefined> {
  if (!query) return undefined;
  const { names } = reader;
  const sides = await sidesOf(names, query.name);
  if (!sides) return undefined;
  const taken = query.isInput ? sides.input : sides.output;
  // A library's other operators, such as one for the schema's errors, take the same argument.
  if (!mentionsTypeParameter(node) && !(await areAlike(names, await names.typeAt(node), taken)))
    return undefined;
  const schema = await referenceTo(names, query.name);
  if (!schema) return undefined;

  // `ZodType<Order>` leaves the input side unsaid.
  const type = sides.input.flags & (TypeFlags.Any | TypeFlags.Unknown) ? taken : sides.input;
  const input = await reader.read(type, endAt({ node: query.name, scope: NO_SCOPE }, 'opaque'), route);
  const use = { ...placeOf(query.name), name: spell(query.name), schema, keepsInput: query.isInput };
  const doc: Doc = { file: node.getSourceFile(), description: '', tags: [], schema: use };
  // As a union of one, it is never merged with the literals of a union around it.
  return { shape: { kind: 'union', members: [input] }, docs: [...docs, doc] };
}

/** The types that a value says it takes and gives, if it is a Standard Schema. */
export async function sidesOf(names: Names, name: Node): Promise<{ input: Type; output: Type } | undefined> {
  const { checker } = names;
  const within = async (type: Type | undefined, key: string): Promise<Type | undefined> => {
    const symbol = type && (await (await checker.getNonNullableType(type))!.getProperty(key));
    return symbol && checker.getTypeOfSymbol(symbol);
  };
  const types = await within(await within(await names.typeAt(name), '~standard'), 'types');
  const [input, output] = await Promise.all([within(types, 'input'), within(types, 'output')]);
  return input && output && { input, output };
}

async function areAlike({ checker }: Names, a: Type, b: Type): Promise<boolean> {
  return a === b || ((await checker.isTypeAssignableTo(a, b)) && checker.isTypeAssignableTo(b, a));
}
