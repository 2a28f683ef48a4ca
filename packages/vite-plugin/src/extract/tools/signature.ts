import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { type Signature, type Type, TypeFlags } from 'typescript/async';
import { evidentShape } from '../types/evident.js';
import { mentionsTypeParameter } from '../types/follow-named.js';
import { annotationOf, type Resolver } from '../types/resolver.js';
import type { TypeReader } from '../types/reader.js';
import { type TypeRoute, readCompletely } from '../types/route.js';
import { ANY, withoutDocs, type Value } from '../types/shape.js';
import { NO_SCOPE, NO_TRAIL, type Written } from '../types/trail.js';
import { withoutCasts } from './constant.js';
import { type ToolCandidate, initializerOrSelf } from './find-functions.js';
import { receiverOf } from './methods.js';
import { type Parameter, readParameter } from './parameter.js';
import { declaredSlots, identifierText, type ArgumentSlot, slotsOf } from './slots.js';

export interface FunctionShape {
  parameters: Parameter[];
  result: Value;
  /** The declaration of the function itself, which is the same for two names of one function. */
  declaration?: Node;
  receiver?: Awaited<ReturnType<typeof receiverOf>>;
}

export interface Readers {
  input: TypeReader;
  output: TypeReader;
}

/**
 * Reads the shapes of a function's parameters and result. A shape that another function began may not be
 * filled in yet, so use them only after the whole wave has been read.
 */
export async function readFunction(
  readers: Readers,
  candidate: ToolCandidate,
): Promise<FunctionShape | 'overloaded' | 'no function'> {
  const { node, overloaded } = candidate;
  if (overloaded) return 'overloaded';
  const annotation =
    ast.isVariableDeclaration(node) || ast.isPropertyDeclaration(node) ? node.type : undefined;
  const value = initializerOrSelf(node);
  // In JavaScript, `@type` may give a function declaration its whole signature.
  const isRetyped = annotation || candidate.comment?.tags.some(({ name }) => name === 'type');
  const declared =
    !isRetyped && ast.isFunctionLikeDeclaration(value) ? await readDeclared(readers, value) : undefined;
  if (declared) return declared;

  const { input, output } = readers;
  const signatures = await signaturesOf(input.resolver, node);
  const [signature] = signatures;
  if (!signature) return 'no function';
  if (signatures.length > 1) return 'overloaded';
  const [declaration, trail, slots, returned] = await Promise.all([
    signature.declaration && input.resolver.resolve(signature.declaration),
    annotation ? input.follower.follow({ node: annotation, scope: NO_SCOPE }) : NO_TRAIL,
    slotsOf(input.resolver, signature).then((own) =>
      withWrappedTypes(input.resolver, own, withoutCasts(value)),
    ),
    signature.getReturnType(),
  ]);
  const scope = trail.branches[0]?.scope ?? NO_SCOPE;
  // With `const f: Handler = (id, qty = 1) => …`, the types are Handler's, and the names and defaults are f's.
  const body = withoutCasts(value);
  const own = ast.isFunctionLikeDeclaration(body)
    ? body.parameters.filter(({ name }) => identifierText(name) !== 'this')
    : [];
  const written = annotationOf(declaration);
  const [parameters, result] = await Promise.all([
    readCompletely((route) =>
      Promise.all(slots.map((slot, index) => readParameter(input, slot, own[index], scope, route))),
    ),
    readCompletely((route) => readResult(output, returned, written && { node: written, scope }, route)),
  ]);
  const receiver = candidate.memberOf ? undefined : await receiverOf(input.resolver, node, declaration);
  return { parameters, result, declaration, receiver };
}

/**
 * Gives each slot of a generic type the annotation of the wrapped function's matching parameter. Under
 * `wrap<Input>(run: (input: Input) => …)`, only that annotation shows how the type was written, and so which
 * tags it has.
 */
async function withWrappedTypes(
  resolver: Resolver,
  slots: ArgumentSlot[],
  value: Node,
): Promise<ArgumentSlot[]> {
  const wrapped = await wrappedBy(resolver, value);
  const annotated = wrapped?.parameters.filter(({ type }) => type) ?? [];
  const types = await Promise.all(annotated.map(({ type }) => resolver.typeAt(type!)));
  return slots.map((slot, index) => {
    const annotation = annotationOf(slot.declaration);
    const alike = annotated.filter((_, at) => types[at] === slot.type);
    const [own] = alike.length > 1 ? alike.filter((one) => one === wrapped!.parameters[index]) : alike;
    return own && annotation && mentionsTypeParameter(annotation) ? { ...slot, written: own.type } : slot;
  });
}

/** Finds the function that is passed to a wrapper, as in `guard(log((input) => …))`. */
async function wrappedBy(resolver: Resolver, value: Node): Promise<ast.FunctionLikeDeclaration | undefined> {
  for (const argument of ast.isCallExpression(value) ? value.arguments.map(withoutCasts) : []) {
    const [declared] = ast.isIdentifier(argument) ? (await resolver.meaningOf(argument)).declarations : [];
    const inner = declared ? withoutCasts(initializerOrSelf(declared)) : argument;
    const found = ast.isFunctionLikeDeclaration(inner)
      ? inner
      : !declared && (await wrappedBy(resolver, inner));
    if (found) return found;
  }
  return undefined;
}

/**
 * Reads a function whose parameters are all annotated. This common case needs fewer questions to the
 * compiler.
 */
async function readDeclared(
  { input, output }: Readers,
  node: ast.FunctionLikeDeclaration,
): Promise<FunctionShape | undefined> {
  const slots = declaredSlots(node);
  if (!slots) return undefined;
  const [parameters, result] = await Promise.all([
    readCompletely((route) =>
      Promise.all(slots.map((slot) => readParameter(input, slot, undefined, NO_SCOPE, route))),
    ),
    readCompletely(async (route) => {
      const type = node.type && (await withoutPromise(output.resolver, node.type));
      const shape = type && evidentShape(type);
      if (shape) return withoutDocs(shape);
      const returned =
        type && !ast.isTypePredicateNode(type)
          ? await output.resolver.typeAt(type)
          : await (await output.resolver.checker.getSignatureFromDeclaration(node)).getReturnType();
      return readResult(output, returned, type && { node: type, scope: NO_SCOPE }, route);
    }),
  ]);
  return { parameters, result, declaration: node };
}

async function signaturesOf(resolver: Resolver, node: ToolCandidate['node']): Promise<readonly Signature[]> {
  const named = ast.isExportAssignment(node) ? node.expression : node.name;
  if (!named) return [await resolver.checker.getSignatureFromDeclaration(node)];
  return (await resolver.typeAt(named)).getCallSignatures();
}

async function readResult(
  reader: TypeReader,
  returned: Type,
  written: Written | undefined,
  route: TypeRoute,
): Promise<Value> {
  const awaited = !mayHoldPromise(returned)
    ? returned
    : await reader.resolver.checker.getAwaitedType(returned);
  const result = await reader.readWritten(awaited ?? returned, written, route);
  // The checker infers `null` or `undefined` for a variable that only a callback assigns to.
  return !written && (awaited ?? returned).flags & TypeFlags.Nullable ? withoutDocs(ANY) : result;
}

async function withoutPromise(resolver: Resolver, type: Node): Promise<Node> {
  const [promised] = (ast.isTypeReferenceNode(type) && type.typeArguments) || [];
  const meaning = promised && (await resolver.meaningOfType((type as ast.TypeReferenceNode).typeName));
  return meaning?.builtIn && meaning.name === 'Promise' ? promised! : type;
}

/** Rules out most types cheaply. A promise, or an interface that extends one, is always a type reference. */
function mayHoldPromise(type: Type): boolean {
  return type.isObjectType() ? type.isTypeReference() : !type.isIntrinsicType();
}
