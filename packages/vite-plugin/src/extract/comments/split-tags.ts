import { nearMiss, resemblesToolTag, TOOL_FLAGS, TOOL_TAGS, VALUE_TAGS } from './tag-names.js';

export interface RawTag {
  /** Empty for the text before the first tag. */
  name: string;
  /** Everything up to the next tag, line breaks included. */
  text: string;
  /** Of the `@`, in the file. */
  offset: number;
}

/** Stands for an `@` that the compiler must not see. */
export const MASKED_AT = '\uE040';

const OURS = [...TOOL_TAGS, ...VALUE_TAGS];
const FLAGS = new Set([...TOOL_FLAGS, 'integer', 'internal']);
const STARTS_ANYWHERE = new Set([
  ...OURS,
  'param',
  'property',
  'returns',
  'internal',
  'typedef',
  'deprecated',
]);
/** In these, `@word` is likely to be meant as text. */
const FREE_TEXT = new Set(['confirm', 'title', 'pattern']);
const REMARKS = new Set(['throws', 'see', 'deprecated', 'todo']);
const CODE_OR_TAG = /```[^]*?```|`[^`\n]*`|\{@[^}\n]*\}|(?<=^|[\s(,;])@([A-Za-z][\w-]*)(?![\w/@-]|\.\w)/g;

/**
 * Splits a doc comment at its tags. The compiler's own parser cuts at any ` @word`, which would
 * break a pattern, an address or a sentence that mentions a tag.
 */
export function splitTags(comment: string, offset: number): RawTag[] {
  // Blanking the frame, and not removing it, keeps the offsets.
  const body = comment
    .replace(/(\s\*+)?\*\/$/, '')
    .replace(/^\/\*+|^[ \t]*\*(?!\*)/gm, (frame) => ' '.repeat(frame.length))
    .replaceAll(MASKED_AT, '@');
  const tags: RawTag[] = [{ name: '', text: '', offset }];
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
  if (!OURS.includes(name) && !nearMiss(name, OURS)) return false;
  if (resemblesToolTag(name)) return !before && after.startsWith('(');
  return !before || endsSentence(before) || /^([=(]|-?\d)/.test(after);
}

function endsSentence(before: string): boolean {
  return /[.!?。]$|(^|\s)@(\w+[,;]?|tool \S+)$/.test(before);
}

function startsMidLine(name: string, openTag: string, before: string, after: string): boolean {
  if (openTag === 'example') return false;
  const afterSentence = endsSentence(before);
  if (resemblesToolTag(name)) return (afterSentence || before.startsWith('@')) && !/\s/.test(after);
  if (FLAGS.has(name) && !afterSentence) return /^(true|false)?\.?$/.test(after);
  const isProse = REMARKS.has(openTag) || (name === 'default' && isWords(after));
  if (isProse && !afterSentence) return false;
  if (STARTS_ANYWHERE.has(name)) return true;
  if ((name === 'type' || name === 'enum') && /^[[{]/.test(after)) return true;
  if (afterSentence && /^(description|example)$/.test(name)) return true;
  return (afterSentence || !FREE_TEXT.has(openTag)) && nearMiss(name, OURS) !== undefined;
}

/** Whether text is several words, and so no value. */
export function isWords(text: string): boolean {
  return /^[^"'`[{].*\s/.test(text);
}
