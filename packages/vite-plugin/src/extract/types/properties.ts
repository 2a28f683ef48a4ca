import * as ast from 'typescript/ast';
import { ModifierFlags, type Node } from 'typescript/ast';
import { type IndexInfo, type Symbol, SymbolFlags, type Type, TypeFlags } from 'typescript/async';
import { docsOf } from '../comments/docs-of.js';
import { followProperty } from './follow-computed.js';
import { annotationOf } from './resolver.js';
import type { TypeReader } from './reader.js';
import type { TypeRoute } from './route.js';
import { patternOf } from './scalars.js';
import { ANY, withoutDocs, type IndexSignature, notJson, type Property, type Shape } from './shape.js';
import { type Branch, NO_SCOPE, type Written } from './trail.js';

const BRAND = /^(_+brand|__(opaque|nominal|flavou?r))_*$/i;

/** Whether a property exists only to brand its type, so that no value from JSON has it. */
export function isBrandProperty(symbol: Symbol, type?: Type): boolean {
  // A property such as `_brand: string` is real data, despite its name.
  if (BRAND.test(symbol.name)) return !type || !(type.flags & (TypeFlags.String | TypeFlags.Number));
  return isSymbolKey(symbol.escapedName as string) && !(symbol.flags & SymbolFlags.Method);
}

function isSymbolKey(escapedName: string): boolean {
  return /^(__|\uFFFD|\xFE)@/.test(escapedName);
}

export async function readProperties(
  reader: TypeReader,
  members: readonly Symbol[],
  owner: Branch | undefined,
  route: TypeRoute,
): Promise<Property[]> {
  const isInput = reader.direction === 'input';
  const symbols = members.filter(
    (member) =>
      (BRAND.test(member.name) || !isBrandProperty(member)) &&
      (isInput || !(member.flags & SymbolFlags.Method)),
  );
  const [types, trails] = await Promise.all([
    symbols.length ? reader.resolver.checker.getTypeOfSymbol(symbols) : [],
    Promise.all(symbols.map((symbol) => followProperty(reader.follower, symbol, owner))),
  ]);
  const properties = await Promise.all(
    symbols.map(async (symbol, index): Promise<Property | undefined> => {
      if (isBrandProperty(symbol, types[index])) return undefined;
      const [declaration] = await reader.resolver.declarationsOf(symbol);
      const obstacle = whyUnsupported(symbol, declaration);
      if (obstacle && !isInput) return undefined;
      const value = obstacle
        ? withoutDocs(obstacle)
        : await reader.read(types[index]!, trails[index]!, route);
      const optional = Boolean(symbol.flags & SymbolFlags.Optional);
      const isUnset = value.shape.kind === 'null' || (!optional && types[index]!.flags & TypeFlags.Undefined);
      if (isUnset && mayHoldMore(declaration, reader)) value.shape = ANY;
      return { ...value, name: symbol.name, optional, declaration };
    }),
  );
  return properties.filter((property) => property !== undefined);
}

/**
 * Whether a property that is inferred as `null` or `undefined` may later hold something else. That happens in
 * a project that is not strict, and when a callback assigns to it.
 */
function mayHoldMore(declaration: Node | undefined, { resolver, direction }: TypeReader): boolean {
  if (startsAsNull(declaration)) return resolver.isLoose;
  return direction === 'output' && declaration !== undefined && !annotationOf(declaration);
}

/**
 * Returns an unsupported shape for a member that JSON cannot set. A result's schema leaves such a member out.
 */
function whyUnsupported(symbol: Symbol, declaration: Node | undefined): Shape | undefined {
  const fix = 'Use a plain object with the data instead';
  if (symbol.name === '__proto__') return notJson('the key of a prototype', 'Rename it');
  if (!declaration || ast.isPropertySignatureDeclaration(declaration)) return undefined;
  const modifiers = (declaration as { modifierFlags?: ModifierFlags }).modifierFlags ?? 0;
  const isPrivate = modifiers & ModifierFlags.NonPublicAccessibilityModifier || symbol.name.startsWith('#');
  if (
    !ast.isClassLikeDeclaration(
      ast.isParameterDeclaration(declaration) ? declaration.parent.parent : declaration.parent,
    )
  ) {
    return undefined;
  }
  if (isPrivate) return notJson('a private member of a class', fix);
  return symbol.flags & SymbolFlags.Accessor ? notJson('an accessor of a class', fix) : undefined;
}

export async function readIndex(
  reader: TypeReader,
  { keyType, valueType, declaration }: IndexInfo,
  owner: Branch | undefined,
  route: TypeRoute,
): Promise<IndexSignature[]> {
  if (keyType.flags & TypeFlags.ESSymbolLike) return [];
  const signature = declaration && (await reader.resolver.resolve(declaration));
  const scope = owner?.scope ?? NO_SCOPE;
  const within = (node: Node | undefined): Written | undefined => node && { node, scope };
  const record = [owner, ...(owner?.parts ?? [])].find((branch) => branch?.value);
  const mapped = owner && ast.isMappedTypeNode(owner.node) ? owner.node : undefined;
  const writtenValue = within(annotationOf(signature ?? mapped)) ?? record?.value;
  const writtenKey =
    within(annotationOf(signature?.parameters[0]) ?? mapped?.typeParameter.constraint) ?? record?.key;

  const [value, key, pattern] = await Promise.all([
    reader.readWritten(valueType, writtenValue, route),
    keyType.flags & TypeFlags.NumberLike ? undefined : reader.readWritten(keyType, writtenKey, route),
    patternOf(keyType),
  ]);
  return [
    { value: { ...value, docs: [...(signature ? docsOf(signature) : []), ...value.docs] }, key, pattern },
  ];
}

/** Whether a property or parameter has no annotation and is initialised to `null`. */
export function startsAsNull(declaration: Node | undefined): boolean {
  const { initializer } = (declaration ?? {}) as { initializer?: Node };
  return initializer?.kind === ast.SyntaxKind.NullKeyword && !annotationOf(declaration);
}
