import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import type { Doc } from '../comments/doc.js';
import { docsOf, leadingComments } from '../comments/docs-of.js';
import { evidentShape } from '../types/evident.js';
import type { Names } from '../types/names.js';
import { startsAsNull } from '../types/properties.js';
import type { TypeReader } from '../types/reader.js';
import type { TypeRoute } from '../types/route.js';
import { ANY, bare, COMPUTED, type Shape, type Value } from '../types/shape.js';
import { endAt, NO_TRAIL, type TypeArguments } from '../types/trail.js';
import { constantOf } from './constant.js';
import { nameOf, type ArgumentSlot } from './slots.js';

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

/** `own` is the same parameter in the function's body, where its type was declared elsewhere. */
export async function readParameter(
  reader: TypeReader,
  slot: ArgumentSlot,
  own: ast.ParameterDeclaration | undefined,
  scope: TypeArguments,
  route: TypeRoute,
): Promise<Parameter> {
  const rest = Boolean(slot.rest);
  const declared = slot.declaration as ast.ParameterDeclaration | undefined;
  const source = own && Boolean(own.dotDotDotToken) === rest ? own : declared;
  const initializer = source?.initializer;
  const [value, initial, patternDefaults] = await Promise.all([
    valueOf(reader, slot, scope, route),
    initializer && defaultOf(reader.names, initializer),
    source && ast.isObjectBindingPattern(source.name) ? defaultsIn(reader.names, source.name, []) : [],
  ]);
  const isMarked =
    initializer || declared?.questionToken || declared?.type?.kind === ast.SyntaxKind.JSDocOptionalType;
  return {
    shape: declared?.type ? value.shape : completed(value.shape, initial),
    docs: [...new Set([source, declared])]
      .flatMap((one) => (one ? docsOf(one) : []))
      .concat(slot.type && declared ? linesAbout(declared) : [], value.docs),
    name: (source && nameOf(source.name)) || (declared ? nameOf(declared.name) : slot.name),
    optional: Boolean(isMarked) || (slot.optional ?? rest),
    rest,
    declaration: source,
    initial,
    patternDefaults,
  };
}

/** Adds what the code shows of a parameter without a type, and the checker does not infer. */
function completed(shape: Shape, initial: unknown): Shape {
  const kind = typeof initial;
  // Under a wrapper that takes `(...args: any[]) => any`, `limit = 10` is `any`.
  if (shape === ANY && (kind === 'string' || kind === 'number' || kind === 'boolean')) return { kind };
  return shape;
}

/** The `@param` lines of the function that declares a parameter, which may be one that the tool wraps. */
function linesAbout({ parent, name }: ast.ParameterDeclaration): Doc[] {
  const { comments } = leadingComments(
    ast.isVariableDeclaration(parent.parent) ? parent.parent.parent.parent : parent,
  );
  return comments.flatMap(({ entries }) =>
    entries.filter((entry) => entry.kind === 'param' && entry.name === nameOf(name)),
  );
}

function valueOf(
  reader: TypeReader,
  { type, declaration, written }: ArgumentSlot,
  scope: TypeArguments,
  route: TypeRoute,
): Value | Promise<Value> {
  const node = written ?? (declaration as ast.ParameterDeclaration | undefined)?.type;
  if (!type) {
    const shape = evidentShape(node!);
    return shape ? bare(shape) : reader.readAnnotation(node!, route);
  }
  if (node) return reader.readWritten(type, { node, scope }, route);
  if (reader.names.isLoose && startsAsNull(declaration)) return bare(ANY);
  return reader.read(type, declaration ? endAt({ node: declaration, scope }, 'opaque') : NO_TRAIL, route);
}

async function defaultsIn(
  names: Names,
  pattern: Node,
  path: string[],
): Promise<Parameter['patternDefaults']> {
  if (!ast.isObjectBindingPattern(pattern)) return [];
  const found: Parameter['patternDefaults'] = [];
  for (const element of pattern.elements) {
    const key = keyOf(element);
    if (key === undefined) continue;
    if (element.initializer) found.push([[...path, key], await defaultOf(names, element.initializer)]);
    found.push(...(await defaultsIn(names, element.name!, [...path, key])));
  }
  return found;
}

/** The property that an element of a destructuring pattern takes, if it names one. */
export function keyOf({ name, propertyName, dotDotDotToken }: ast.BindingElement): string | undefined {
  return dotDotDotToken ? undefined : ((propertyName ?? name) as { text?: string } | undefined)?.text;
}

async function defaultOf(names: Names, initializer: Node): Promise<unknown> {
  const value = await constantOf(names, initializer);
  return value === undefined ? COMPUTED : value;
}
