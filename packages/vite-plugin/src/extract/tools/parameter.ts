import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import type { Doc } from '../comments/doc.js';
import { docsOf, leadingComments } from '../comments/docs-of.js';
import { evidentShape } from '../types/evident.js';
import type { Resolver } from '../types/resolver.js';
import { startsAsNull } from '../types/properties.js';
import type { TypeReader } from '../types/reader.js';
import type { TypeRoute } from '../types/route.js';
import { ANY, withoutDocs, COMPUTED, type Shape, type Value } from '../types/shape.js';
import { trailEndingAt, NO_TRAIL, type TypeArguments } from '../types/trail.js';
import { constantOf } from './constant.js';
import { identifierText, type ArgumentSlot } from './slots.js';

export interface Parameter extends Value {
  /** The name is empty if the parameter is destructured. */
  name: string;
  optional: boolean;
  rest: boolean;
  declaration?: Node;
  initial?: unknown;
  /** The defaults within its destructuring pattern, by path. */
  patternDefaults: [path: string[], value: unknown][];
}

/**
 * Reads one parameter's type, comments and defaults. In `const f: Handler = (id) => …`, `slot` is Handler's
 * parameter and `own` is the arrow function's, which has the name and the default.
 */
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
    readSlotType(reader, slot, scope, route),
    initializer && defaultOf(reader.resolver, initializer),
    source && ast.isObjectBindingPattern(source.name) ? defaultsIn(reader.resolver, source.name, []) : [],
  ]);
  const isMarked =
    initializer || declared?.questionToken || declared?.type?.kind === ast.SyntaxKind.JSDocOptionalType;
  return {
    shape: declared?.type ? value.shape : withKindOfDefault(value.shape, initial),
    docs: [...new Set([source, declared])]
      .flatMap((one) => (one ? docsOf(one) : []))
      .concat(slot.type && declared ? paramLinesOf(declared) : [], value.docs),
    name: (source && identifierText(source.name)) || (declared ? identifierText(declared.name) : slot.name),
    optional: Boolean(isMarked) || (slot.optional ?? rest),
    rest,
    declaration: source,
    initial,
    patternDefaults,
  };
}

/** Gives a parameter that the checker sees as `any` the type of its default. */
function withKindOfDefault(shape: Shape, initial: unknown): Shape {
  const kind = typeof initial;
  // Under a wrapper that takes `(...args: any[]) => any`, `limit = 10` is `any`.
  if (shape === ANY && (kind === 'string' || kind === 'number' || kind === 'boolean')) return { kind };
  return shape;
}

/**
 * Finds a parameter's `@param` lines on the function that declares it, which may be one that the tool wraps.
 */
function paramLinesOf({ parent, name }: ast.ParameterDeclaration): Doc[] {
  const { comments } = leadingComments(
    ast.isVariableDeclaration(parent.parent) ? parent.parent.parent.parent : parent,
  );
  return comments.flatMap(({ entries }) =>
    entries.filter((entry) => entry.kind === 'param' && entry.name === identifierText(name)),
  );
}

function readSlotType(
  reader: TypeReader,
  { type, declaration, written }: ArgumentSlot,
  scope: TypeArguments,
  route: TypeRoute,
): Value | Promise<Value> {
  const node = written ?? (declaration as ast.ParameterDeclaration | undefined)?.type;
  if (!type) {
    const shape = evidentShape(node!);
    return shape ? withoutDocs(shape) : reader.readAnnotation(node!, route);
  }
  if (node) return reader.readWritten(type, { node, scope }, route);
  if (reader.resolver.isLoose && startsAsNull(declaration)) return withoutDocs(ANY);
  return reader.read(
    type,
    declaration ? trailEndingAt({ node: declaration, scope }, 'opaque') : NO_TRAIL,
    route,
  );
}

async function defaultsIn(
  resolver: Resolver,
  pattern: Node,
  path: string[],
): Promise<Parameter['patternDefaults']> {
  if (!ast.isObjectBindingPattern(pattern)) return [];
  const found: Parameter['patternDefaults'] = [];
  for (const element of pattern.elements) {
    const key = destructuredKey(element);
    if (key === undefined) continue;
    if (element.initializer) found.push([[...path, key], await defaultOf(resolver, element.initializer)]);
    found.push(...(await defaultsIn(resolver, element.name!, [...path, key])));
  }
  return found;
}

/** Returns the name of the property that an element of a destructuring pattern takes, if it has one. */
export function destructuredKey({
  name,
  propertyName,
  dotDotDotToken,
}: ast.BindingElement): string | undefined {
  return dotDotDotToken ? undefined : ((propertyName ?? name) as { text?: string } | undefined)?.text;
}

async function defaultOf(resolver: Resolver, initializer: Node): Promise<unknown> {
  const value = await constantOf(resolver, initializer);
  return value === undefined ? COMPUTED : value;
}
