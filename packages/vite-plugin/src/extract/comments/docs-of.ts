import { isVariableDeclaration, type Node, NodeFlags, type SourceFile, SyntaxKind } from 'typescript/ast';
import { placeAt, remember, textOf } from '../compiler/source.js';
import type { Place } from '../contract.js';
import { type DocComment, type Doc, type DocEntry, isEmpty, parseComment } from './doc.js';
import { isFormat } from './value-tags.js';

const TRIVIA = /\s*(\/\*[^]*?\*\/|\/\/.*|#!.*)/y;
const TRAILING_DOC = /[ \t]*[,;]?[ \t]*(\/\*\*(?:(?!\*\/).)*\*\/)(?=[ \t]*(?:[\r\n})]|$))/y;

/** Tags that speak of a whole file. Prettier's pragma is `@format` with no value. */
const FILE_HEADER =
  /\s@(license|copyright|file|fileoverview|module|packageDocumentation|preserve|prettier|format(?=\s*\*))\s/;

const comments = new WeakMap<SourceFile, Map<number, DocComment>>();
const formatted = new WeakMap<DocComment, Doc>();

/** The doc comments before a node, and the offset of its first token. The compiler skips some of them. */
export function leadingComments(node: Node): { comments: DocComment[]; start: number } {
  const file = node.getSourceFile();
  const text = textOf(file);
  const found: DocComment[] = [];
  let at = node.pos;
  for (let match; (match = matchAt(TRIVIA, text, at));) {
    const start = at + match[0].length - match[1]!.length;
    const trailsAnother = at === node.pos && isMember(node) && trails(text, at);
    at += match[0].length;
    const isHeader = node.pos === 0 && FILE_HEADER.test(match[1]!) && !/\s@(tool|param)\b/.test(match[1]!);
    if (/^\/\*\*[^/]/.test(match[1]!) && !trailsAnother && !isHeader) found.push(commentAt(file, start));
  }
  return { comments: found, start: at + matchAt(/\s*/y, text, at)![0].length };
}

/** Where a node's first token is. */
export function placeOf(node: Node): Place {
  return placeAt(node.getSourceFile(), leadingComments(node).start);
}

/** As for TypeScript's `stripInternal`, the word counts in any kind of comment, and anywhere in it. */
export function isInternal(node: Node): boolean {
  const trivia = textOf(node.getSourceFile()).slice(node.pos, leadingComments(node).start);
  return /(?<![\w`])@internal(?![\w/-])/.test(trivia);
}

/** What the comments say of a property, a parameter or a named type. */
export function docsOf(node: Node): Doc[] {
  const docs: Doc[] = [];
  if (node.flags & NodeFlags.Reparsed) {
    docs.push(...docsInJsDoc(node));
  } else {
    const file = node.getSourceFile();
    const last = leadingComments(isVariableDeclaration(node) ? node.parent.parent : node).comments.at(-1);
    if (last && !last.entries.some(({ kind }) => kind === 'typedef')) docs.push(withFormat(last));
    const trailing = isMember(node) && matchAt(TRAILING_DOC, textOf(file), node.end);
    if (trailing) docs.push(commentAt(file, node.end + trailing[0].length - trailing[1]!.length));
  }
  return docs.filter((doc) => !isEmpty(doc));
}

/** An entry as a doc of its value: `[qty=1]` counts as `@default 1`. */
export function withFallback(entry: DocEntry): Doc {
  if (entry.fallback === undefined) return entry;
  const tag = { name: 'fallback', text: entry.fallback, offset: entry.offset };
  return { ...entry, tags: [...entry.tags, tag] };
}

/** Makes a tag of a comment's `Format:` line. One that names no known format stays in the description. */
function withFormat(comment: DocComment): Doc {
  const { format } = comment;
  if (!format || !isFormat(format.text)) return comment;
  return remember(formatted, comment, () => ({
    ...comment,
    description: comment.description.replace(`Format: ${format.text}`, '').replace(/ {2,}/, ' ').trim(),
    tags: [...comment.tags, format],
  }));
}

/** For a declaration that the compiler made from `@typedef` or `@property`. */
function docsInJsDoc(node: Node): Doc[] {
  const file = node.getSourceFile();
  const comment = commentAt(file, textOf(file).lastIndexOf('/**', node.pos));
  const entry = comment.entries.find(({ offset }) => offset >= node.pos);
  if (!entry || entry.offset >= node.end) return [];
  return entry.kind === 'typedef' ? [entry, comment] : [withFallback(entry)];
}

function commentAt(file: SourceFile, offset: number): DocComment {
  let known = comments.get(file);
  if (!known) comments.set(file, (known = new Map()));
  let comment = known.get(offset);
  if (!comment) {
    const text = textOf(file);
    comment = parseComment(file, text.slice(offset, text.indexOf('*/', offset + 2) + 2), offset);
    known.set(offset, comment);
  }
  return comment;
}

/** Whether the comment at `at` ends the line of the member before it, and so speaks of that one. */
function trails(text: string, at: number): boolean {
  return at > 0 && !'{(['.includes(text[at - 1]!) && matchAt(TRAILING_DOC, text, at) !== null;
}

function isMember({ kind }: Node): boolean {
  return kind === SyntaxKind.PropertySignature || kind === SyntaxKind.Parameter;
}

function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}
