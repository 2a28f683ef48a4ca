import type { SourceFile } from 'typescript/ast';
import type { Place, SchemaUse } from '../contract.js';
import { type RawTag, splitTags } from './split-tags.js';
import { nearMiss, TOOL_TAGS, VALUE_TAGS } from './tag-names.js';

export type Tag = RawTag;

/** What a comment says of one thing. */
export interface Doc {
  file: SourceFile;
  description: string;
  tags: Tag[];
  /** Written for a type that may since have been mapped to another, so a tag that does not fit is no fault. */
  inherited?: boolean;
  /** The Standard Schema that the value is typed from. */
  schema?: Omit<SchemaUse, 'pointer' | 'whenAbsent'>;
  /** A Standard Schema that the value's type is only derived from, so that its rules do not hold. */
  unusedSchema?: Place & { name: string };
  /** Comments whose tags may be meant for the value, and could not be followed to it. */
  unfollowed?: Doc[];
}

/** A `@param`, `@property`, `@typedef` or `@returns` line, with the value tags that follow it. */
export interface DocEntry extends Doc {
  kind: string;
  name: string;
  offset: number;
  /** The `1` of `[qty=1]`. */
  fallback?: string;
}

export interface DocComment extends Doc {
  entries: DocEntry[];
  /** The line `Format: int64`, which is how openapi-typescript writes a format. */
  format?: Tag;
}

const ENTRY_KINDS = new Map([
  ['param', 'param'],
  ['arg', 'param'],
  ['argument', 'param'],
  ['property', 'property'],
  ['prop', 'property'],
  ['typedef', 'typedef'],
  ['returns', 'returns'],
  ['return', 'returns'],
]);
const DESCRIBING = new Set(['', 'description', 'desc', 'summary']);
/** Their value may be wrapped over lines. After any other tag of ours, the next line is description again. */
const WRAPPING = new Set(['confirm', 'pages']);

/** Reads the doc comment that starts at `offset`. */
export function parseComment(file: SourceFile, text: string, offset: number): DocComment {
  const comment: DocComment = { file, description: '', tags: [], entries: [] };
  for (const tag of splitTags(text, offset)) {
    const kind = ENTRY_KINDS.get(tag.name);
    if (kind) {
      comment.entries.push(readEntry(file, kind, tag));
    } else if (DESCRIBING.has(tag.name)) {
      describe(comment, tag.text);
    } else {
      const entry = comment.entries.at(-1);
      // `@title` is the tool's, except in the line of a parameter.
      const titlesEntry =
        tag.name === 'title' &&
        entry &&
        !text.slice(entry.offset - offset, tag.offset - offset).includes('\n');
      const isToolTag = TOOL_TAGS.includes(tag.name) && !titlesEntry;
      const isValueTag = titlesEntry || (!isToolTag && speaksOfValue(tag));
      const owner = (isValueTag && entry) || comment;
      const [value, more] = isToolTag || isValueTag ? splitValue(tag) : [tag.text, ''];
      owner.tags.push({ ...tag, text: value.trim().replace(/\s*\n\s*/g, ' ') });
      describe(owner, more);
    }
  }
  const format = /^[\s/*]*Format: (\S+?)\s*(?:\*\/)?$/m.exec(text);
  if (format) comment.format = { name: 'Format', text: format[1]!, offset: offset + format.index };
  return comment;
}

export function isEmpty(doc: Doc): boolean {
  return !doc.description && !doc.tags.length;
}

export function inherit(doc: Doc): Doc {
  return doc.inherited || !doc.tags.length ? doc : { ...doc, inherited: true };
}

/** A `@default` holds only on the very property or parameter that it is written on. */
export function withoutDefault(doc: Doc): Doc {
  const tags = doc.tags.filter(({ name }) => name !== 'default' && name !== 'fallback');
  return tags.length === doc.tags.length ? doc : { ...doc, tags };
}

function speaksOfValue({ name, text }: Tag): boolean {
  // JSDoc has an `@enum` of its own, which takes a type.
  if (name === 'enum') return text.trimStart().startsWith('[');
  return VALUE_TAGS.includes(name) || nearMiss(name, VALUE_TAGS) !== undefined;
}

function splitValue({ name, text }: Tag): [string, string] {
  const isJson = name !== 'pattern' && /^\s*[[{]/.test(text);
  const end = text.search(WRAPPING.has(name) ? /\n\s*\n/ : '\n');
  const at = isJson && !WRAPPING.has(name) ? text.indexOf('\n', endOfBrackets(text)) : end;
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
}

function readEntry(file: SourceFile, kind: string, { text, offset }: Tag): DocEntry {
  const entry: DocEntry = { file, kind, name: '', offset, description: '', tags: [] };
  const withoutType = (rest: string): string =>
    /^\s*\{(?!@)/.test(rest) ? rest.slice(endOfBrackets(rest)) : rest;
  let rest = withoutType(text).trimStart();
  if (kind !== 'returns') {
    const written = rest.startsWith('[') ? rest.slice(0, endOfBrackets(rest)) : /^\S*/.exec(rest)![0];
    const [, name, fallback] = /^([^=]*)(?:=([^]*))?$/.exec(written.replace(/^\[([^]*)\]$/, '$1'))!;
    entry.name = name!.trim().replace(/^\.\.\.|[:,]$/g, '');
    entry.fallback = fallback?.trim();
    rest = rest.slice(written.length);
    if (!/^\s*\{/.test(text)) rest = withoutType(rest);
  }
  describe(entry, rest.replace(/^\s*[-–—:]\s/, ''));
  return entry;
}

/** The offset just past the bracket that closes the first one. */
function endOfBrackets(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    else if (token.length === 1 && --depth === 0) return index + 1;
  }
  return text.length;
}

/** Adds text to a description. Wrapped lines are joined; paragraphs and list items keep their breaks. */
function describe(doc: Doc, text: string): void {
  const added = text
    .trim()
    .replace(/\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g, (_, target, label) => label || target)
    .replace(/\s*\n\s*(?=([-*•] |\d+[.)] )?)/g, (gap, item) => {
      if (/\n\s*\n/.test(gap)) return '\n\n';
      return item ? '\n' : ' ';
    });
  if (added) doc.description = doc.description ? `${doc.description} ${added}` : added;
}
