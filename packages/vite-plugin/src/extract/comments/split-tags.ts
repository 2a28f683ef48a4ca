import { intendedTag, resemblesToolTag, TOOL_FLAGS, TOOL_TAGS, VALUE_TAGS } from './tag-names.js';

export interface Tag {
  /** The name has no `@`. It is empty for the text before the first tag. */
  name: string;
  /** The text runs up to the next tag, and includes line breaks. */
  text: string;
  /** The offset of the `@` in the file. */
  offset: number;
}

/**
 * This private-use character replaces an `@` that the compiler must not see. `CompilerProject` explains why.
 */
export const MASKED_AT = '\uE040';

const OUR_TAGS = [...TOOL_TAGS, ...VALUE_TAGS];
const FLAGS = new Set([...TOOL_FLAGS, 'integer', 'internal']);
/** These tags may also start in the middle of a line. */
const STARTS_ANYWHERE = new Set([
  ...OUR_TAGS,
  'param',
  'property',
  'returns',
  'internal',
  'typedef',
  'deprecated',
]);
/** In the value of these tags, an `@word` is probably meant as text. */
const FREE_TEXT = new Set(['confirm', 'title', 'pattern']);
/** These tags are followed by prose, which may mention one of our tags without meaning it. */
const REMARKS = new Set(['throws', 'see', 'deprecated', 'todo']);
/** Matches a possible tag. It matches code and inline links too, so that an `@` inside them is skipped. */
const CODE_OR_TAG = /```[^]*?```|`[^`\n]*`|\{@[^}\n]*\}|(?<=^|[\s(,;])@([A-Za-z][\w-]*)(?![\w/@-]|\.\w)/g;

/**
 * Splits a doc comment at its tags. The compiler's own parser cuts at any ` @word`, which would
 * break a pattern, an address or a sentence that mentions a tag.
 */
export function splitTags(comment: string, offset: number): Tag[] {
  // The comment's slashes and stars are replaced by spaces and not removed, so that offsets stay right.
  const body = comment
    .replace(/(\s\*+)?\*\/$/, '')
    .replace(/^\/\*+|^[ \t]*\*(?!\*)/gm, (frame) => ' '.repeat(frame.length))
    .replaceAll(MASKED_AT, '@');
  const tags: Tag[] = [{ name: '', text: '', offset }];
  let from = 0;
  for (const { 0: token, 1: name, index } of body.matchAll(CODE_OR_TAG)) {
    if (!name) continue;
    const open = tags.at(-1)!;
    const end = index + token.length;
    const before = body.slice(body.lastIndexOf('\n', index) + 1, index).trim();
    const after = restOfLine(body, end);
    const isSpaced = !/[(,;]/.test(body.charAt(index - 1)) && /^[\s{:]?$/.test(body.charAt(end));
    if (!isSpaced && !isTagDespitePunctuation(name, before, after)) continue;
    if (before && !startsMidLine(name, open.name, before, after)) continue;
    open.text = body.slice(from, index);
    tags.push({ name, text: '', offset: offset + index });
    from = body[end] === ':' ? end + 1 : end;
  }
  tags.at(-1)!.text = body.slice(from);
  return tags;
}

function restOfLine(body: string, from: number): string {
  const end = body.indexOf('\n', from);
  return body
    .slice(from, end < 0 ? undefined : end)
    .split(/\s@/)[0]!
    .trim();
}

/** `@confirm("Pay?")`, `@readonly,` and `(@minimum 1)` were meant as tags, and must not pass as prose. */
function isTagDespitePunctuation(name: string, before: string, after: string): boolean {
  if (!OUR_TAGS.includes(name) && !intendedTag(name, OUR_TAGS)) return false;
  if (resemblesToolTag(name)) return !before && after.startsWith('(');
  return !before || endsSentence(before) || /^([=(]|-?\d)/.test(after);
}

function endsSentence(before: string): boolean {
  return /[.!?。]$|(^|\s)@(\w+[,;]?|tool \S+)$/.test(before);
}

/**
 * Whether an `@name` after other text on its line starts a tag. `openTag` is the tag that the other text
 * belongs to.
 */
function startsMidLine(name: string, openTag: string, before: string, after: string): boolean {
  if (openTag === 'example') return false;
  const afterSentence = endsSentence(before);
  if (resemblesToolTag(name)) return (afterSentence || before.startsWith('@')) && !/\s/.test(after);
  if (FLAGS.has(name) && !afterSentence) return /^(true|false)?\.?$/.test(after);
  const isProse = REMARKS.has(openTag) || (name === 'default' && isSeveralWords(after));
  if (isProse && !afterSentence) return false;
  if (STARTS_ANYWHERE.has(name)) return true;
  if ((name === 'type' || name === 'enum') && /^[[{]/.test(after)) return true;
  if (afterSentence && /^(description|example)$/.test(name)) return true;
  return (afterSentence || !FREE_TEXT.has(openTag)) && intendedTag(name, OUR_TAGS) !== undefined;
}

/** Whether text is several unquoted words, which makes it prose and not a value. */
export function isSeveralWords(text: string): boolean {
  return /^[^"'`[{].*\s/.test(text);
}
