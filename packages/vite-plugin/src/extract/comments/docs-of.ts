import { isVariableDeclaration, type Node, NodeFlags, type SourceFile, SyntaxKind } from 'typescript/ast';
import { getOrCreate } from '../../get-or-create.js';
import { placeAt } from '../compiler/source.js';
import type { Place } from '../contract.js';
import { type DocComment, type Doc, type DocEntry, isEmptyDoc, parseComment } from './doc.js';
import { isFormat } from './value-tags.js';

/** Matches the next comment or `#!` line, with the space before it. */
const TRIVIA = /\s*(\/\*[^]*?\*\/|\/\/.*|#!.*)/y;
/** Matches a doc comment that follows a member on the same line. */
const TRAILING_DOC = /[ \t]*[,;]?[ \t]*(\/\*\*(?:(?!\*\/).)*\*\/)(?=[ \t]*(?:[\r\n})]|$))/y;

/** Matches the tags that mark a comment as a file's header. Prettier's pragma is `@format` with no value. */
const FILE_HEADER =
  /\s@(license|copyright|file|fileoverview|module|packageDocumentation|preserve|prettier|format(?=\s*\*))\s/;

const comments = new WeakMap<SourceFile, Map<number, DocComment>>();
const formatted = new WeakMap<DocComment, Doc>();

/**
 * Returns the doc comments before a node, and the offset of its first token. They are read from the source
 * text, because the compiler does not attach all of them to the node.
 */
export function leadingComments(node: Node): { comments: DocComment[]; start: number } {
  const file = node.getSourceFile();
  const text = file.text;
  const found: DocComment[] = [];
  let at = node.pos;
  for (let match; (match = matchAt(TRIVIA, text, at));) {
    const start = at + match[0].length - match[1]!.length;
    const trailsAnother = at === node.pos && isMember(node) && belongsToPreviousMember(text, at);
    at += match[0].length;
    const isHeader = node.pos === 0 && FILE_HEADER.test(match[1]!) && !/\s@(tool|param)\b/.test(match[1]!);
    if (/^\/\*\*[^/]/.test(match[1]!) && !trailsAnother && !isHeader) found.push(commentAt(file, start));
  }
  return { comments: found, start: at + matchAt(/\s*/y, text, at)![0].length };
}

/** Returns the place of a node's first token, after its comments. */
export function placeOfNode(node: Node): Place {
  return placeAt(node.getSourceFile(), leadingComments(node).start);
}

/**
 * Whether a node is marked as internal. As with TypeScript's `stripInternal`, the tag counts anywhere in any
 * comment.
 */
export function isInternal(node: Node): boolean {
  const trivia = node.getSourceFile().text.slice(node.pos, leadingComments(node).start);
  return /(?<![\w`])@internal(?![\w/-])/.test(trivia);
}

/** Returns what the comments say about a property, a parameter or a named type. */
export function docsOf(node: Node): Doc[] {
  const docs: Doc[] = [];
  if (node.flags & NodeFlags.Reparsed) {
    docs.push(...docsInJsDoc(node));
  } else {
    const file = node.getSourceFile();
    const last = leadingComments(isVariableDeclaration(node) ? node.parent.parent : node).comments.at(-1);
    if (last && !last.entries.some(({ kind }) => kind === 'typedef')) docs.push(withFormat(last));
    const trailing = isMember(node) && matchAt(TRAILING_DOC, file.text, node.end);
    if (trailing) docs.push(commentAt(file, node.end + trailing[0].length - trailing[1]!.length));
  }
  return docs.filter((doc) => !isEmptyDoc(doc));
}

/** Turns the default in an entry's brackets into a tag, so that `[qty=1]` works like `@default 1`. */
export function withBracketDefault(entry: DocEntry): Doc {
  if (entry.fallback === undefined) return entry;
  const tag = { name: 'fallback', text: entry.fallback, offset: entry.offset };
  return { ...entry, tags: [...entry.tags, tag] };
}

/** Turns a comment's `Format:` line into a tag. A line that names no known format stays in the description. */
function withFormat(comment: DocComment): Doc {
  const { format } = comment;
  if (!format || !isFormat(format.text)) return comment;
  return getOrCreate(formatted, comment, () => ({
    ...comment,
    description: comment.description.replace(`Format: ${format.text}`, '').replace(/ {2,}/, ' ').trim(),
    tags: [...comment.tags, format],
  }));
}

/** Finds the comment of a declaration that the compiler made from JSDoc's `@typedef` or `@property`. */
function docsInJsDoc(node: Node): Doc[] {
  const file = node.getSourceFile();
  const comment = commentAt(file, file.text.lastIndexOf('/**', node.pos));
  const entry = comment.entries.find(({ offset }) => offset >= node.pos);
  if (!entry || entry.offset >= node.end) return [];
  return entry.kind === 'typedef' ? [entry, comment] : [withBracketDefault(entry)];
}

function commentAt(file: SourceFile, offset: number): DocComment {
  const byOffset = getOrCreate(comments, file, () => new Map<number, DocComment>());
  return getOrCreate(byOffset, offset, () => {
    const text = file.text;
    return parseComment(file, text.slice(offset, text.indexOf('*/', offset + 2) + 2), offset);
  });
}

/** Whether the comment at `at` ends the line of the previous member, and so describes that member. */
function belongsToPreviousMember(text: string, at: number): boolean {
  return at > 0 && !'{(['.includes(text[at - 1]!) && matchAt(TRAILING_DOC, text, at) !== null;
}

function isMember({ kind }: Node): boolean {
  return kind === SyntaxKind.PropertySignature || kind === SyntaxKind.Parameter;
}

function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}
