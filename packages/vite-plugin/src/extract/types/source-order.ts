import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { isLibrary } from '../compiler/source.js';
import { type Names, typeParameterNamed } from './names.js';
import { type Branch, NO_SCOPE, type Written } from './trail.js';

const MOST_DECLARATIONS = 50;

/**
 * Puts literals in the order in which the source has them, because the checker sorts them. They are
 * looked for in the written type and, from there, in whatever it names: an array, an object's keys, a zod schema.
 */
export async function inSourceOrder<Item>(
  names: Names,
  branches: Branch[],
  items: Item[],
  spellings: (item: Item) => string[],
): Promise<Item[]> {
  const wanted = new Set(items.flatMap(spellings));
  const values: string[] = [];
  const keys: string[] = [];
  const seen = new Set<Node>();
  const covers = (found: string[]): boolean => {
    const have = new Set(found);
    return items.every((item) => spellings(item).some((text) => have.has(text)));
  };

  const search = async ({ node, scope }: Written): Promise<void> => {
    for (const leaf of leavesOf(node)) {
      const text = literalText(leaf);
      if (text !== undefined) {
        (isKey(leaf) ? keys : values).push(text);
        continue;
      }
      const given = scope.get(typeParameterNamed(leaf)!);
      if (typeof given === 'object') await search(given);
      if (given || seen.size > MOST_DECLARATIONS || covers(values)) continue;
      for (const declaration of (await names.of(leaf)).declarations) {
        if (seen.has(declaration) || ast.isSourceFile(declaration)) continue;
        if (isLibrary(declaration.getSourceFile().fileName) && !ast.isTypeAliasDeclaration(declaration))
          continue;
        seen.add(declaration);
        await search({ node: declaration, scope: NO_SCOPE });
      }
    }
  };
  for (const branch of branches) await search(branch);

  const found = (branches.some(({ node }) => ast.isTypeOperatorNode(node))
    ? [keys, values]
    : [values, keys]
  ).find(covers) ?? [...values, ...keys];
  const positions = new Map<string, number>();
  for (const text of found) if (!positions.has(text)) positions.set(text, positions.size);
  // A literal that a template made is ranked by the pieces that it was made of.
  const pieces = [...positions.keys()].filter((text) => text && !wanted.has(text));
  const rankOf = (item: Item): number[] => {
    const texts = spellings(item);
    const exact = texts.flatMap((text) => positions.get(text) ?? []);
    if (exact.length) return exact;
    const text = texts[0]!.toLowerCase();
    const at = (piece: string): number => text.indexOf(piece.toLowerCase());
    const within = pieces
      .filter((piece) => at(piece) >= 0)
      .sort((a, b) => at(a) - at(b) || b.length - a.length);
    const whole = within.filter((piece) => !within.some((other) => other !== piece && other.includes(piece)));
    return whole.length ? whole.map((piece) => positions.get(piece)!) : [positions.size];
  };
  return items
    .map((item) => ({ item, rank: rankOf(item) }))
    .sort((a, b) => a.rank.map((place, index) => place - (b.rank[index] ?? place)).find(Boolean) ?? 0)
    .map(({ item }) => item);
}

/** The literals, keys and references in a node, in order. */
function leavesOf(root: Node): Node[] {
  const leaves: Node[] = [];
  const visit = (node: Node): void => {
    if (literalText(node) !== undefined) leaves.push(node);
    else if (!ast.isIdentifier(node)) node.forEachChild(visit);
    else if ((node.parent as { name?: Node }).name !== node) leaves.push(node);
  };
  visit(root);
  return leaves;
}

function isKey(node: Node): boolean {
  const { parent } = node;
  const isMember =
    ast.isPropertyAssignment(parent) ||
    ast.isShorthandPropertyAssignment(parent) ||
    ast.isPropertySignatureDeclaration(parent) ||
    ast.isMethodDeclaration(parent) ||
    ast.isEnumMember(parent);
  return isMember && parent.name === node;
}

function literalText(node: Node): string | undefined {
  if (ast.isStringLiteralLikeNode(node) || ast.isNumericLiteral(node)) return node.text;
  if (ast.isPrefixUnaryExpression(node) && ast.isNumericLiteral(node.operand)) return `-${node.operand.text}`;
  return ast.isIdentifier(node) && isKey(node) ? node.text : undefined;
}
