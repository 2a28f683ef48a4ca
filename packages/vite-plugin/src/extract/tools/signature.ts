import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import type { Signature, Type } from 'typescript/async';
import { evidentShape } from '../types/evident.js';
import { annotationOf, type Names } from '../types/names.js';
import type { Reader } from '../types/reader.js';
import { type Route, settled } from '../types/route.js';
import { ANY, bare, type Value } from '../types/shape.js';
import { NO_SCOPE, NO_TRAIL, type Written } from '../types/trail.js';
import { withoutCasts } from './constant.js';
import type { Candidate } from './find-functions.js';
import { type Parameter, readParameter } from './parameter.js';
import { declaredSlots, nameOf, slotsOf } from './slots.js';

export interface FunctionShape {
  parameters: Parameter[];
  result: Value;
  /** The same for two names of one function. */
  declaration?: Node;
}

export interface Readers {
  input: Reader;
  output: Reader;
}

/** The shapes of a function's parameters and result. Those that it shares with others may still be filling. */
export async function readFunction(
  readers: Readers,
  candidate: Candidate,
): Promise<FunctionShape | 'overloaded' | 'no function'> {
  const { node, overloaded } = candidate;
  if (overloaded) return 'overloaded';
  const annotation = ast.isVariableDeclaration(node) ? node.type : undefined;
  const value = ast.isVariableDeclaration(node)
    ? node.initializer
    : ast.isExportAssignment(node)
      ? node.expression
      : node;
  // In JavaScript, `@type` may give a function declaration its whole signature.
  const isRetyped = annotation || candidate.comment?.tags.some(({ name }) => name === 'type');
  const declared =
    !isRetyped && value && ast.isFunctionLikeDeclaration(value)
      ? await readDeclared(readers, value)
      : undefined;
  if (declared) return declared;

  const { input, output } = readers;
  const signatures = await signaturesOf(input.names, node);
  const [signature] = signatures;
  if (!signature) return 'no function';
  if (signatures.length > 1) return 'overloaded';
  const [declaration, trail, slots, returned] = await Promise.all([
    signature.declaration && input.names.resolve(signature.declaration),
    annotation ? input.follower.follow({ node: annotation, scope: NO_SCOPE }) : NO_TRAIL,
    slotsOf(input.names, signature),
    signature.getReturnType(),
  ]);
  const scope = trail.branches[0]?.scope ?? NO_SCOPE;
  // With `const f: Handler = (id, qty = 1) => …`, the types are Handler's, and the names and defaults are f's.
  const body = value && withoutCasts(value);
  const own =
    body && ast.isFunctionLikeDeclaration(body)
      ? body.parameters.filter(({ name }) => nameOf(name) !== 'this')
      : [];
  const written = annotationOf(declaration);
  const [parameters, result] = await Promise.all([
    settled((route) =>
      Promise.all(slots.map((slot, index) => readParameter(input, slot, own[index], scope, route))),
    ),
    settled((route) => readResult(output, returned, written && { node: written, scope }, route)),
  ]);
  return { parameters, result, declaration };
}

/** Reads a function whose parameters are all annotated, without fetching its signature's symbols. */
async function readDeclared(
  { input, output }: Readers,
  node: ast.FunctionLikeDeclaration,
): Promise<FunctionShape | undefined> {
  const slots = declaredSlots(node);
  if (!slots) return undefined;
  const [parameters, result] = await Promise.all([
    settled((route) =>
      Promise.all(slots.map((slot) => readParameter(input, slot, undefined, NO_SCOPE, route))),
    ),
    settled(async (route) => {
      const type = node.type && (await withoutPromise(output.names, node.type));
      const shape = type && evidentShape(type);
      if (shape) return bare(shape);
      const returned =
        type && !ast.isTypePredicateNode(type)
          ? await output.names.typeAt(type)
          : await (await output.names.checker.getSignatureFromDeclaration(node)).getReturnType();
      return readResult(output, returned, type && { node: type, scope: NO_SCOPE }, route);
    }),
  ]);
  return { parameters, result, declaration: node };
}

async function signaturesOf(names: Names, node: Candidate['node']): Promise<readonly Signature[]> {
  const named = ast.isExportAssignment(node) ? node.expression : node.name;
  if (!named) return [await names.checker.getSignatureFromDeclaration(node)];
  return (await names.typeAt(named)).getCallSignatures();
}

async function readResult(
  reader: Reader,
  returned: Type,
  written: Written | undefined,
  route: Route,
): Promise<Value> {
  const awaited = !mayHoldPromise(returned) ? returned : await reader.names.checker.getAwaitedType(returned);
  const result = await reader.readWritten(awaited ?? returned, written, route);
  // The checker infers `null` for a variable that only a callback assigns to.
  return !written && result.shape.kind === 'null' ? bare(ANY) : result;
}

async function withoutPromise(names: Names, type: Node): Promise<Node> {
  const [promised] = (ast.isTypeReferenceNode(type) && type.typeArguments) || [];
  const meaning = promised && (await names.ofType((type as ast.TypeReferenceNode).typeName));
  return meaning?.builtIn && meaning.name === 'Promise' ? promised! : type;
}

/** Only a generic type can be a promise, or an interface that extends one, which makes it a reference too. */
function mayHoldPromise(type: Type): boolean {
  return type.isObjectType() ? type.isTypeReference() : !type.isIntrinsicType();
}
