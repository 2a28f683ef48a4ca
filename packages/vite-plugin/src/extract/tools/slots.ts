import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { ElementFlags, type Signature, type Type } from 'typescript/async';
import type { Resolver } from '../types/resolver.js';

/** One place in a function's list of arguments. */
export interface ArgumentSlot {
  name: string;
  /** The type is absent when it can be read from the declaration's annotation. */
  type?: Type;
  declaration?: Node;
  /** If the declaration belongs to a generic wrapper, this is the type as the wrapped function writes it. */
  written?: Node;
  optional?: boolean;
  rest?: boolean;
}

/**
 * Returns the slots straight from the source, if every parameter is annotated and none is generic, a rest or
 * `this`.
 */
export function declaredSlots(node: ast.FunctionLikeDeclaration): ArgumentSlot[] | undefined {
  if (node.flags & ast.NodeFlags.JavaScriptFile) return undefined;
  const isDeclared = ({ type, dotDotDotToken, name }: ast.ParameterDeclaration): boolean =>
    type !== undefined && !dotDotDotToken && identifierText(name) !== 'this';
  if (node.typeParameters || !node.parameters.every(isDeclared)) return undefined;
  return node.parameters.map((declaration) => ({ name: identifierText(declaration.name), declaration }));
}

/**
 * Asks the checker for a signature's slots. A wrapper's `...args: [id: string, qty?: number]` becomes one
 * slot each.
 */
export async function slotsOf(resolver: Resolver, signature: Signature): Promise<ArgumentSlot[]> {
  if (!signature.parameters.length) return [];
  const symbols = await signature.getParameters();
  const [types, declarations] = await Promise.all([
    resolver.checker.getTypeOfSymbol(symbols),
    Promise.all(symbols.map((symbol) => resolver.declarationsOf(symbol))),
  ]);
  const slots: (ArgumentSlot & { type: Type })[] = symbols.map(({ name }, index) => ({
    name,
    type: types[index]!,
    declaration: declarations[index]![0],
  }));
  const last = slots.at(-1)!;
  last.rest = signature.hasRestParameter;
  if (!last.rest || !last.type.isTupleType()) return slots;

  const [target, elements] = await Promise.all([
    last.type.getTarget(),
    resolver.checker.getTypeArguments(last.type),
  ]);
  const labels = target.labeledElementDeclarations ?? [];
  const flags = target.elementFlags;
  const restAt = flags.findIndex((flag) => flag & ElementFlags.Variable);
  if ((restAt >= 0 && restAt < flags.length - 1) || flags.some((_, index) => !labels[index])) {
    last.optional = !flags.some((flag) => flag & ElementFlags.Required);
    return flags.length ? slots : slots.slice(0, -1);
  }
  const spread = flags.map(async (flag, index): Promise<ArgumentSlot> => {
    const declaration = await resolver.resolve(labels[index]!);
    const name = declaration ? identifierText(declaration.name) : '';
    const rest = index === restAt;
    const type = rest && declaration ? await resolver.typeAt(declaration.name) : elements[index]!;
    return { name, type, declaration, optional: !(flag & ElementFlags.Required), rest };
  });
  return [...slots.slice(0, -1), ...(await Promise.all(spread))];
}

export function identifierText(name: Node): string {
  return ast.isIdentifier(name) ? name.text : '';
}
