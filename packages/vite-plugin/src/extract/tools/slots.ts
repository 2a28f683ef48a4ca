import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { ElementFlags, type Signature, type Type } from 'typescript/async';
import type { Names } from '../types/names.js';

/** One place in a function's list of arguments. */
export interface ArgumentSlot {
  name: string;
  /** Absent when the declaration's annotation says it all. */
  type?: Type;
  declaration?: Node;
  /** The type as a wrapped function writes it, where the declaration is a generic wrapper's. */
  written?: Node;
  optional?: boolean;
  rest?: boolean;
}

/** The parameters of a function that annotates them all and has nothing to infer or to spread. */
export function declaredSlots(node: ast.FunctionLikeDeclaration): ArgumentSlot[] | undefined {
  if (node.flags & ast.NodeFlags.JavaScriptFile) return undefined;
  const isDeclared = ({ type, dotDotDotToken, name }: ast.ParameterDeclaration): boolean =>
    type !== undefined && !dotDotDotToken && nameOf(name) !== 'this';
  if (node.typeParameters || !node.parameters.every(isDeclared)) return undefined;
  return node.parameters.map((declaration) => ({ name: nameOf(declaration.name), declaration }));
}

/** The parameters, with a wrapper's `...args: [id: string, qty?: number]` spread into those that it stands for. */
export async function slotsOf(names: Names, signature: Signature): Promise<ArgumentSlot[]> {
  if (!signature.parameters.length) return [];
  const symbols = await signature.getParameters();
  const [types, declarations] = await Promise.all([
    names.checker.getTypeOfSymbol(symbols),
    Promise.all(symbols.map((symbol) => names.declarationsOf(symbol))),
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
    names.checker.getTypeArguments(last.type),
  ]);
  const labels = target.labeledElementDeclarations ?? [];
  const flags = target.elementFlags;
  const restAt = flags.findIndex((flag) => flag & ElementFlags.Variable);
  if ((restAt >= 0 && restAt < flags.length - 1) || flags.some((_, index) => !labels[index])) {
    last.optional = !flags.some((flag) => flag & ElementFlags.Required);
    return flags.length ? slots : slots.slice(0, -1);
  }
  const spread = flags.map(async (flag, index): Promise<ArgumentSlot> => {
    const declaration = await names.resolve(labels[index]!);
    const name = declaration ? nameOf(declaration.name) : '';
    const rest = index === restAt;
    const type = rest && declaration ? await names.typeAt(declaration.name) : elements[index]!;
    return { name, type, declaration, optional: !(flag & ElementFlags.Required), rest };
  });
  return [...slots.slice(0, -1), ...(await Promise.all(spread))];
}

export function nameOf(name: Node): string {
  return ast.isIdentifier(name) ? name.text : '';
}
