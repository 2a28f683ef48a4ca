import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { ElementFlags, type Signature, type Type } from 'typescript/async';
import { docsOf } from '../comments/docs-of.js';
import { annotationOf, type Names } from '../types/names.js';
import type { Reader } from '../types/reader.js';
import { startsAsNull } from '../types/properties.js';
import { ANY, COMPUTED, type Value } from '../types/shape.js';
import { endAt, NO_SCOPE, NO_TRAIL, type Scope } from '../types/trail.js';
import { constantOf, withoutCasts } from './constant.js';
import type { Candidate } from './find-functions.js';

export interface Parameter extends Value {
  /** Empty if it is destructured. */
  name: string;
  optional: boolean;
  rest: boolean;
  declaration?: Node;
  initial?: unknown;
  /** The defaults within its destructuring pattern, by path. */
  patternDefaults: [path: string[], value: unknown][];
}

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

interface Slot {
  name: string;
  type: Type;
  declaration?: Node;
  optional?: boolean;
  rest?: boolean;
}

/** The shapes of a function's parameters and result. They are complete once the readers have settled. */
export async function readFunction(
  { input, output }: Readers,
  { node, overloaded }: Candidate,
): Promise<FunctionShape | 'overloaded' | 'no function'> {
  if (overloaded) return 'overloaded';
  const { names } = input;
  const signatures =
    ast.isFunctionDeclaration(node) && !hasTypeTag(node)
      ? [await names.checker.getSignatureFromDeclaration(node)]
      : await (
          await names.typeAt(ast.isExportAssignment(node) ? node.expression : (node.name ?? node))
        ).getCallSignatures();
  const [signature] = signatures;
  if (!signature) return 'no function';
  if (signatures.length > 1) return 'overloaded';

  const annotation = ast.isVariableDeclaration(node) ? node.type : undefined;
  const [declaration, trail, slots, returned] = await Promise.all([
    signature.declaration && names.resolve(signature.declaration),
    annotation ? input.follower.follow({ node: annotation, scope: NO_SCOPE }) : NO_TRAIL,
    slotsOf(names, signature),
    signature.getReturnType(),
  ]);
  const scope = trail.branches[0]?.scope ?? NO_SCOPE;
  // With `const f: Handler = (id, qty = 1) => …`, the types are Handler's, and the names and defaults are f's.
  const body = ast.isVariableDeclaration(node) && node.initializer ? withoutCasts(node.initializer) : node;
  const own = ast.isFunctionLikeDeclaration(body)
    ? body.parameters.filter(({ name }) => nameOf(name) !== 'this')
    : [];
  const written = annotationOf(declaration);
  const [parameters, result] = await Promise.all([
    Promise.all(slots.map((slot, index) => readParameter(input, slot, own[index], scope))),
    (async () => {
      const awaited = returned.isIntrinsicType() ? returned : await names.checker.getAwaitedType(returned);
      return output.readWritten(awaited ?? returned, written && { node: written, scope });
    })(),
  ]);
  return { parameters, result, declaration };
}

/** In JavaScript, `@type` may give a function declaration its whole signature. */
function hasTypeTag(node: Node): boolean {
  return docsOf(node).some(({ tags }) => tags.some(({ name }) => name === 'type'));
}

/** The parameters, with a wrapper's `...args: [id: string, qty?: number]` spread into those that it stands for. */
async function slotsOf(names: Names, signature: Signature): Promise<Slot[]> {
  if (!signature.parameters.length) return [];
  const symbols = await signature.getParameters();
  const [types, declarations] = await Promise.all([
    names.checker.getTypeOfSymbol(symbols),
    Promise.all(symbols.map((symbol) => names.declarationsOf(symbol))),
  ]);
  const slots: Slot[] = symbols.map(({ name }, index) => ({
    name,
    type: types[index]!,
    declaration: declarations[index]![0],
  }));
  const last = slots.at(-1)!;
  last.rest = signature.hasRestParameter;
  if (!last.rest || !last.type.isTupleType()) return slots;

  const [target, elements] = await Promise.all([
    last.type.getTarget(),
    names.checker.getTypeArguments(last.type),
  ]);
  const labels = target.labeledElementDeclarations ?? [];
  const flags = target.elementFlags;
  const restAt = flags.findIndex((flag) => flag & ElementFlags.Variable);
  if ((restAt >= 0 && restAt < flags.length - 1) || flags.some((_, index) => !labels[index])) {
    last.optional = !flags.some((flag) => flag & ElementFlags.Required);
    return flags.length ? slots : slots.slice(0, -1);
  }
  const spread = flags.map(async (flag, index): Promise<Slot> => {
    const declaration = await names.resolve(labels[index]!);
    const name = declaration ? nameOf(declaration.name) : '';
    const rest = index === restAt;
    const type = rest && declaration ? await names.typeAt(declaration.name) : elements[index]!;
    return { name, type, declaration, optional: !(flag & ElementFlags.Required), rest };
  });
  return [...slots.slice(0, -1), ...(await Promise.all(spread))];
}

async function readParameter(
  reader: Reader,
  slot: Slot,
  own: ast.ParameterDeclaration | undefined,
  scope: Scope,
): Promise<Parameter> {
  const rest = Boolean(slot.rest);
  const declared = slot.declaration as ast.ParameterDeclaration | undefined;
  const source = own && Boolean(own.dotDotDotToken) === rest ? own : declared;
  const initializer = source?.initializer;
  const node = declared?.type;
  const trail = node
    ? await reader.follower.follow({ node, scope })
    : declared && endAt({ node: declared, scope }, 'opaque');
  const [value, initial, patternDefaults] = await Promise.all([
    reader.read(slot.type, trail ?? NO_TRAIL),
    initializer && defaultOf(reader.names, initializer),
    source ? defaultsIn(reader.names, source.name, []) : [],
  ]);
  if (reader.names.isLoose && startsAsNull(declared)) value.shape = ANY;
  const isMarked = initializer || declared?.questionToken || node?.kind === ast.SyntaxKind.JSDocOptionalType;
  return {
    shape: value.shape,
    docs: [...new Set([source, declared])].flatMap((one) => (one ? docsOf(one) : [])).concat(value.docs),
    name: (source && nameOf(source.name)) || (declared ? nameOf(declared.name) : slot.name),
    optional: Boolean(isMarked) || (slot.optional ?? rest),
    rest,
    declaration: source,
    initial,
    patternDefaults,
  };
}

async function defaultsIn(
  names: Names,
  pattern: Node,
  path: string[],
): Promise<Parameter['patternDefaults']> {
  if (!ast.isObjectBindingPattern(pattern)) return [];
  const found: Parameter['patternDefaults'] = [];
  for (const { name, propertyName, initializer, dotDotDotToken } of pattern.elements) {
    const key = (propertyName ?? name) as { text?: string } | undefined;
    if (dotDotDotToken || key?.text === undefined) continue;
    if (initializer) found.push([[...path, key.text], await defaultOf(names, initializer)]);
    found.push(...(await defaultsIn(names, name!, [...path, key.text])));
  }
  return found;
}

async function defaultOf(names: Names, initializer: Node): Promise<unknown> {
  const value = await constantOf(names, initializer);
  return value === undefined ? COMPUTED : value;
}

function nameOf(name: Node): string {
  return ast.isIdentifier(name) ? name.text : '';
}
