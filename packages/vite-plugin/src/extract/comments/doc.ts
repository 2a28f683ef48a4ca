import type { SourceFile } from 'typescript/ast';
import type { Place, SchemaUse } from '../contract.js';
import { type Tag, splitTags } from './split-tags.js';
import { intendedTag, TOOL_TAGS, VALUE_TAGS } from './tag-names.js';

/** What a doc comment says about one function, type, property or parameter. */
export interface Doc {
  file: SourceFile;
  description: string;
  tags: Tag[];
  /**
   * Whether the comment was written for another type, which this one was derived from. A tag that no longer
   * fits is then dropped, and is not an error.
   */
  inherited?: boolean;
  /** The Standard Schema that the value is typed from. */
  schema?: Omit<SchemaUse, 'pointer' | 'whenAbsent'>;
  /**
   * A Standard Schema that the type was derived from and no longer equals. It cannot check the value, so a
   * warning names it.
   */
  unusedSchema?: Place & { name: string };
  /**
   * Comments whose tags may be meant for this value, but could not be followed to it. They lead to warnings.
   */
  unfollowed?: Doc[];
}

/** A `@param`, `@property`, `@typedef` or `@returns` line, with the value tags that follow it. */
export interface DocEntry extends Doc {
  kind: string;
  name: string;
  offset: number;
  /** The default in JSDoc's brackets, such as the `1` of `[qty=1]`. */
  fallback?: string;
}

/** A whole doc comment. Its own `tags` are those that belong to none of its `entries`. */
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
const DESCRIPTION_TAGS = new Set(['', 'description', 'desc', 'summary']);
/**
 * The value of these tags may run over several lines. After our other tags, the next line is description
 * again.
 */
const MULTI_LINE_TAGS = new Set(['confirm', 'pages']);

/** Reads the doc comment that starts at `offset`. */
export function parseComment(file: SourceFile, text: string, offset: number): DocComment {
  const comment: DocComment = { file, description: '', tags: [], entries: [] };
  for (const tag of splitTags(text, offset)) {
    const kind = ENTRY_KINDS.get(tag.name);
    if (kind) {
      comment.entries.push(readEntry(file, kind, tag));
    } else if (DESCRIPTION_TAGS.has(tag.name)) {
      addToDescription(comment, tag.text);
    } else {
      const entry = comment.entries.at(-1);
      // `@title` names the tool, unless it is on the same line as an entry such as `@param`.
      const titlesEntry =
        tag.name === 'title' &&
        entry &&
        !text.slice(entry.offset - offset, tag.offset - offset).includes('\n');
      const isToolTag = TOOL_TAGS.includes(tag.name) && !titlesEntry;
      const isValueTag = titlesEntry || (!isToolTag && isMeantAsValueTag(tag));
      const owner = (isValueTag && entry) || comment;
      const [value, more] = isToolTag || isValueTag ? splitValue(tag) : [tag.text, ''];
      owner.tags.push({ ...tag, text: value.trim().replace(/\s*\n\s*/g, ' ') });
      addToDescription(owner, more);
    }
  }
  const format = /^[\s/*]*Format: (\S+?)\s*(?:\*\/)?$/m.exec(text);
  if (format) comment.format = { name: 'Format', text: format[1]!, offset: offset + format.index };
  return comment;
}

export function isEmptyDoc(doc: Doc): boolean {
  return !doc.description && !doc.tags.length;
}

export function asInherited(doc: Doc): Doc {
  return doc.inherited || !doc.tags.length ? doc : { ...doc, inherited: true };
}

/** Removes `@default`, which applies only to the very property or parameter that it is written on. */
export function withoutDefault(doc: Doc): Doc {
  const tags = doc.tags.filter(({ name }) => name !== 'default' && name !== 'fallback');
  return tags.length === doc.tags.length ? doc : { ...doc, tags };
}

function isMeantAsValueTag({ name, text }: Tag): boolean {
  // JSDoc has an `@enum` of its own, which takes a type.
  if (name === 'enum') return text.trimStart().startsWith('[');
  return VALUE_TAGS.includes(name) || intendedTag(name, VALUE_TAGS) !== undefined;
}

/** Splits the text after a tag into the tag's value and the description that follows it. */
function splitValue({ name, text }: Tag): [string, string] {
  const isJson = name !== 'pattern' && /^\s*[[{]/.test(text);
  const end = text.search(MULTI_LINE_TAGS.has(name) ? /\n\s*\n/ : '\n');
  const at = isJson && !MULTI_LINE_TAGS.has(name) ? text.indexOf('\n', endOfBrackets(text)) : end;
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
  addToDescription(entry, rest.replace(/^\s*[-–—:]\s/, ''));
  return entry;
}

/** Returns the offset just past the bracket that closes the first one in `text`. */
function endOfBrackets(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    else if (token.length === 1 && --depth === 0) return index + 1;
  }
  return text.length;
}

/** Adds text to a description. Wrapped lines are joined; paragraphs and list items keep their breaks. */
function addToDescription(doc: Doc, text: string): void {
  const added = text
    .trim()
    .replace(/\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g, (_, target, label) => label || target)
    .replace(/\s*\n\s*(?=([-*•] |\d+[.)] )?)/g, (gap, item) => {
      if (/\n\s*\n/.test(gap)) return '\n\n';
      return item ? '\n' : ' ';
    });
  if (added) doc.description = doc.description ? `${doc.description} ${added}` : added;
}
