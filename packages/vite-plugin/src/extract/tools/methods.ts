// What a method is called on.
import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { placeOf } from '../comments/docs-of.js';
import { isLibrary } from '../compiler/source.js';
import type { Place, Reference } from '../contract.js';
import type { Names } from '../types/names.js';
import { referenceTo } from '../types/reference.js';
import { withoutCasts } from './constant.js';
import { exportedValues, valueOf } from './find-functions.js';

/** An exported object that may be an instance of a class with tools. */
export interface ExportedObject extends Place {
  exportName: string;
  /** The `keyOfMember` of each of its members. */
  members: string[];
}

export function keyOfMember(member: Node): string {
  return `${member.getSourceFile().fileName}:${member.pos}`;
}

/** `hasClasses`: the file declares classes with tools, so that a call in it may make an instance too. */
export function instancesIn(
  names: Names,
  file: ast.SourceFile,
  hasClasses: boolean,
): Promise<ExportedObject[]> {
  const made = exportedValues(file).flatMap(({ node, exportName }) => {
    const value = withoutCasts(valueOf(node));
    return ast.isNewExpression(value) || (hasClasses && ast.isCallExpression(value))
      ? { node, exportName, value }
      : [];
  });
  return Promise.all(
    made.map(async ({ node, exportName, value }) => {
      const symbols = await (await names.typeAt(value)).getProperties();
      const own = symbols.filter(({ declarations }) => declarations.some(({ path }) => !isLibrary(path)));
      const members = await Promise.all(own.map((symbol) => names.declarationsOf(symbol)));
      return { ...placeOf(node), exportName, members: members.flat().map(keyOfMember) };
    }),
  );
}

/**
 * The `store` of `add = store.add` or `{ add } = store`, if the function may need it as `this`.
 * `lost` if it does need it, and generated code cannot reach it. `declaration` is the function's.
 */
export async function receiverOf(
  names: Names,
  node: Node,
  declaration?: Node,
): Promise<Reference | 'lost' | undefined> {
  const value = withoutCasts(valueOf(node));
  const holder = ast.isBindingElement(node)
    ? valueOf(node.parent.parent)
    : ast.isPropertyAccessExpression(value) && value.expression;
  if (!holder || !declaration || ast.isArrowFunction(declaration)) return undefined;
  const { body } = declaration as { body?: Node };
  // Behind an interface, the code is not in sight.
  if (body && !usesThis(body)) return undefined;
  return (await referenceTo(names, withoutCasts(holder))) ?? (body && 'lost');
}

function usesThis(node: Node): boolean {
  if (ast.isFunctionLikeDeclaration(node) && !ast.isArrowFunction(node)) return false;
  return node.kind === ast.SyntaxKind.ThisKeyword || Boolean(node.forEachChild(usesThis));
}
