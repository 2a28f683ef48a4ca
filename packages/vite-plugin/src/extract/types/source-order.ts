import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { isLibraryFile } from '../compiler/source.js';
import { type Resolver, typeParameterNamed } from './resolver.js';
import { type Branch, NO_SCOPE, type Written } from './trail.js';

const MAX_DECLARATIONS = 50;

/**
 * Sorts a union's literals into the order that the author wrote them in, which the checker does not keep.
 * They are looked for in the written type, and then in whatever it names: an array, an object's keys or a zod
 * schema.
 */
export async function inSourceOrder<Item>(
  resolver: Resolver,
  branches: Branch[],
  items: Item[],
  spellings: (item: Item) => string[],
): Promise<Item[]> {
  const covers = (found: string[]): boolean => {
    const have = new Set(found);
    return items.every((item) => spellings(item).some((text) => have.has(text)));
  };
  const found = await literalsBehind(resolver, branches, covers);
  const wanted = new Set(items.flatMap(spellings));
  const positions = new Map<string, number>();
  for (const text of found) if (!positions.has(text)) positions.set(text, positions.size);
  // A literal that a template type made is not in the source, so it is ranked by the pieces that it was made
  // of.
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

/** Lists the literals that the written types lead to, in source order. The search stops once it `covers` the union. */
async function literalsBehind(
  resolver: Resolver,
  branches: Branch[],
  covers: (found: string[]) => boolean,
): Promise<string[]> {
  const values: string[] = [];
  const keys: string[] = [];
  const seen = new Set<Node>();
  const search = async ({ node, scope }: Written): Promise<void> => {
    for (const leaf of leavesOf(node)) {
      const text = literalText(leaf);
      if (text !== undefined) {
        (isKey(leaf) ? keys : values).push(text);
        continue;
      }
      const given = scope.get(typeParameterNamed(leaf)!);
      if (typeof given === 'object') await search(given);
      if (given || seen.size > MAX_DECLARATIONS || covers(values)) continue;
      for (const declaration of (await resolver.meaningOf(leaf)).declarations) {
        if (seen.has(declaration) || ast.isSourceFile(declaration)) continue;
        if (isLibraryFile(declaration.getSourceFile().fileName) && !ast.isTypeAliasDeclaration(declaration))
          continue;
        seen.add(declaration);
        await search({ node: declaration, scope: NO_SCOPE });
      }
    }
  };
  for (const branch of branches) await search(branch);

  // Under `keyof`, the literals are an object's keys. Anywhere else, they are more likely to be its values.
  const isKeyOf = branches.some(({ node }) => ast.isTypeOperatorNode(node));
  return (isKeyOf ? [keys, values] : [values, keys]).find(covers) ?? [...values, ...keys];
}

/** Lists the literals, keys and names that a node contains, in source order. */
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
