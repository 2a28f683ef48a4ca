import * as ast from 'typescript/ast';
import { type Node, type SourceFile, SyntaxKind } from 'typescript/ast';
import { leadingComments } from '../comments/docs-of.js';
import { splitTags } from '../comments/split-tags.js';
import { placeAt } from '../compiler/source.js';
import type { Problem } from '../contract.js';
import type { ToolCandidate } from './find-functions.js';

const TEXT_TOKENS = new Set([
  SyntaxKind.StringLiteral,
  SyntaxKind.RegularExpressionLiteral,
  SyntaxKind.NoSubstitutionTemplateLiteral,
  SyntaxKind.TemplateHead,
  SyntaxKind.TemplateMiddle,
  SyntaxKind.TemplateTail,
]);

/** Reports each `@tool` that looks meant as a tag but makes no tool, so that none is ignored in silence. */
export function strayTagProblems(file: SourceFile, candidates: ToolCandidate[]): Problem[] {
  const used = new Set(candidates.flatMap(({ comment }) => comment?.tags.map(({ offset }) => offset) ?? []));
  const problems: Problem[] = [];
  for (const { index } of file.text.matchAll(/(?<=[\s*/])@tool(?![\w/-])/g)) {
    const found = used.has(index) ? undefined : commentAround(file, index);
    const verdict = found && describeStrayTag(found, index);
    if (verdict) problems.push({ ...placeAt(file, index), ...verdict });
  }
  return problems;
}

interface EnclosingComment {
  text: string;
  start: number;
  /** The innermost node that the comment lies in or before. */
  node: Node;
}

function describeStrayTag(
  { text, start, node }: EnclosingComment,
  offset: number,
): Pick<Problem, 'severity' | 'message'> | undefined {
  const isTag = splitTags(text.replace(/^\/\//, '/*'), start).some(
    (tag) => tag.name && tag.offset === offset,
  );
  if (!text.startsWith('/**')) {
    if (!isTag || !/^(\/\/|\/\*[^]*\n\s*\*?|\/\*)\s*@tool( +[\w.-]+)?\s*($|\n|\*\/)/.test(text))
      return undefined;
    return {
      severity: 'warning',
      message: '@tool has no effect here, because this is not a doc comment. Write /** … @tool */.',
    };
  }
  if (!isTag) {
    if (!/^@tool( +\w+_\w+)?[ \t]*(\r?\n|\*\/|@)/.test(text.slice(offset - start))) return undefined;
    return {
      severity: 'warning',
      message:
        '@tool has no effect in the middle of a sentence. Put it on a line of its own, or in backticks if it is only a mention.',
    };
  }
  const isExport = ast.findAncestor(
    node,
    (one) => ast.isExportDeclaration(one) || ast.isExportAssignment(one),
  );
  const name = ast.findAncestor(node, (one) => one.pos === node.pos && 'name' in one && Boolean(one.name));
  const subject = (name as { name?: { text?: string } } | undefined)?.name?.text;
  const fix = isExport
    ? "Move the comment to the function's own declaration."
    : 'Put it on a function that is exported at the top level of its file, or on a method of a class or an exported object there.';
  return {
    severity: 'error',
    message: `${subject ? `${subject}: ` : ''}@tool is not on an exported function. ${fix}`,
  };
}

/**
 * Finds the comment that contains `offset`. There is none inside a string, a template or a regular
 * expression.
 */
function commentAround(file: SourceFile, offset: number): EnclosingComment | undefined {
  let node: Node = file;
  let from = 0;
  for (;;) {
    const inner: Node | undefined = node.forEachChild((child) => {
      if (child.flags & ast.NodeFlags.Reparsed || child.pos > offset) return undefined;
      from = child.end > offset ? child.pos : child.end;
      return child.end > offset ? child : undefined;
    });
    if (!inner) break;
    node = inner;
  }
  if (node.kind === SyntaxKind.JsxText) return undefined;
  if (TEXT_TOKENS.has(node.kind) && offset >= leadingComments(node).start) return undefined;
  // Between two nodes lie only comments, keywords and punctuation.
  const comments = /\/\*[^]*?\*\/|\/\/.*/g;
  comments.lastIndex = from;
  for (let match; (match = comments.exec(file.text)) && match.index < offset;) {
    if (comments.lastIndex > offset) return { text: match[0], start: match.index, node };
  }
  return undefined;
}
