// These functions find the object that a method is called on.
import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { placeOfNode } from '../comments/docs-of.js';
import { isLibraryFile } from '../compiler/source.js';
import type { Place, ImportableValue } from '../contract.js';
import type { Resolver } from '../types/resolver.js';
import { importableValueOf } from '../types/importable-value.js';
import { withoutCasts } from './constant.js';
import { exportedValues, initializerOrSelf } from './find-functions.js';

/** An exported object that may be an instance of a class with tools. */
export interface ExportedObject extends Place {
  exportName: string;
  /** The `keyOfMember` of each of its members. */
  members: string[];
}

/** Identifies a member's declaration by its position, which is the same from whichever file it is reached. */
export function keyOfMember(member: Node): string {
  return `${member.getSourceFile().fileName}:${member.pos}`;
}

/**
 * Lists the exported objects that a file makes with `new`. If the file declares classes with tools
 * (`hasClasses`), the result of any call counts too, because the call may be a factory.
 */
export function instancesIn(
  resolver: Resolver,
  file: ast.SourceFile,
  hasClasses: boolean,
): Promise<ExportedObject[]> {
  const made = exportedValues(file).flatMap(({ node, exportName }) => {
    const value = withoutCasts(initializerOrSelf(node));
    return ast.isNewExpression(value) || (hasClasses && ast.isCallExpression(value))
      ? { node, exportName, value }
      : [];
  });
  return Promise.all(
    made.map(async ({ node, exportName, value }) => {
      const symbols = await (await resolver.typeAt(value)).getProperties();
      const own = symbols.filter(({ declarations }) => declarations.some(({ path }) => !isLibraryFile(path)));
      const members = await Promise.all(own.map((symbol) => resolver.declarationsOf(symbol)));
      return { ...placeOfNode(node), exportName, members: members.flat().map(keyOfMember) };
    }),
  );
}

/**
 * Finds the `store` of `add = store.add` or `{ add } = store`, if the function may need it as `this`. It
 * returns `lost` if the function does need it and generated code cannot import it. `declaration` is the
 * function's own.
 */
export async function receiverOf(
  resolver: Resolver,
  node: Node,
  declaration?: Node,
): Promise<ImportableValue | 'lost' | undefined> {
  const value = withoutCasts(initializerOrSelf(node));
  const holder = ast.isBindingElement(node)
    ? initializerOrSelf(node.parent.parent)
    : ast.isPropertyAccessExpression(value) && value.expression;
  if (!holder || !declaration || ast.isArrowFunction(declaration)) return undefined;
  const { body } = declaration as { body?: Node };
  // A method that is declared in an interface has no body to look at, so it is assumed to use `this`.
  if (body && !usesThis(body)) return undefined;
  return (await importableValueOf(resolver, withoutCasts(holder))) ?? (body && 'lost');
}

function usesThis(node: Node): boolean {
  if (ast.isFunctionLikeDeclaration(node) && !ast.isArrowFunction(node)) return false;
  return node.kind === ast.SyntaxKind.ThisKeyword || Boolean(node.forEachChild(usesThis));
}
