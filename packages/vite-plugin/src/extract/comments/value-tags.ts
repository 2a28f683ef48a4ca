import { format as checkedFormats } from '@cfworker/json-schema';
import { isLibraryFile } from '../compiler/source.js';
import { type Doc, asInherited } from './doc.js';
import { isSeveralWords, type Tag } from './split-tags.js';
import { CONSTRAINTS, intendedTag, VALUE_TAGS } from './tag-names.js';

/** A value tag after parsing. It has either a `value`, or a `fault` that completes "parameter x …". */
export interface Keyword {
  name: string;
  value?: unknown;
  fault?: string;
  tag: Tag;
  doc: Doc;
}

/**
 * These formats of OpenAPI and JSON Schema are published for the agent, but the validator does not check
 * them.
 */
const INFORMING_FORMATS = ['byte', 'binary', 'password', 'idn-email', 'idn-hostname', 'iri', 'iri-reference'];
const FORMATS = [...Object.keys(checkedFormats), ...INFORMING_FORMATS];
const NUMBER_FORMAT = /^(u?int\d+|float|double|decimal)$/;
const NUMBER = /^[+-]?(\d[\d_]*(\.\d+)?|\.\d+)(e[+-]?\d+)?(?=[.,;]?$)/i;

/**
 * Matches text that looks like an expression: a call, a constant's name or a property of a well-known object.
 */
const CODE =
  /^[`[{]|\w\(|^[A-Z]+(_[A-Z]+)+$|^([A-Z]\w*|window|document|navigator|location|process|import|this)\.[A-Za-z]/;

/** A tag's parsed value, or else the words that complete "the tag takes …". */
type TagValue = { value: unknown } | { needs: string };

const keywords = new WeakMap<Doc, Keyword[]>();

/** Parses the value tags of a doc. Wrong tags in a library are skipped, because the user cannot fix them. */
export function keywordsOf(doc: Doc): Keyword[] {
  if (!doc.tags.length) return [];
  let found = keywords.get(doc);
  if (!found) {
    const isFromLibrary = isLibraryFile(doc.file.fileName);
    found = doc.tags.flatMap((tag) => readTag(tag, isFromLibrary ? asInherited(doc) : doc) ?? []);
    if (isFromLibrary) found = found.filter(({ fault }) => !fault);
    keywords.set(doc, found);
  }
  return found;
}

export function isFormat(text: string): boolean {
  return FORMATS.includes(text) || NUMBER_FORMAT.test(text);
}

function readTag(tag: Tag, doc: Doc): Keyword | undefined {
  const { name, text } = tag;
  // A `Format:` line was not written as a tag, so it is not an error if it does not fit the type.
  if (name === 'Format') return readTag({ ...tag, name: 'format' }, asInherited(doc));
  if (name === 'title') return { name, value: text, tag, doc };
  if (name === 'fallback') {
    const value = parseJson(text);
    return value === undefined
      ? undefined
      : { name: 'default', value, tag, doc: { ...doc, inherited: true } };
  }
  // Types generated from OpenAPI have number formats such as `int64`, sometimes on a string, which is not an
  // error.
  if (name === 'format' && NUMBER_FORMAT.test(text)) {
    const value = text.includes('int');
    return { name: 'integer', value, tag, doc: { ...doc, inherited: true } };
  }
  if (name === 'type' && text === 'integer') return { name: 'integer', value: true, tag, doc };
  // JSDoc has its own `@enum` and `@const`.
  if ((name === 'enum' && !text.startsWith('[')) || (name === 'const' && /^(\{|$)/.test(text)))
    return undefined;
  if (name !== 'enum' && !VALUE_TAGS.includes(name)) {
    const meant = intendedTag(name, VALUE_TAGS);
    return meant
      ? { name, fault: `has @${name}, which is not a known tag. Write @${meant}.`, tag, doc }
      : undefined;
  }
  const reading = readValue(name, text);
  if ('value' in reading) return { name, value: reading.value, tag, doc };
  return {
    name,
    fault: `has "${`@${name} ${text}`.trim()}", but @${name} takes ${reading.needs}.`,
    tag,
    doc,
  };
}

function readValue(name: string, text: string): TagValue {
  const number = Number(NUMBER.exec(text)?.[0].replaceAll('_', ''));
  const when = (fits: unknown, value: unknown, needs: string): TagValue => (fits ? { value } : { needs });
  if (name === 'integer' || name === 'uniqueItems') {
    return when(/^(true|false)?[.,;]?$/.test(text), !text.startsWith('false'), 'no value');
  }
  if (name === 'multipleOf') return when(number > 0, number, 'a number above 0');
  if (CONSTRAINTS[name] === 'number') return when(Number.isFinite(number), number, 'a number, such as 1');
  if (/^m(in|ax)/.test(name)) {
    return when(Number.isInteger(number) && number >= 0, number, 'a whole number, 0 or more');
  }
  if (name === 'pattern') return readPattern(text);

  const json = parseJson(text.replace(/(?<=["'`\]}\d]|^true|^false)[.,;]$/, ''));
  const word = typeof json === 'string' ? json : text;
  if (name === 'format') return when(FORMATS.includes(word), word, `one of ${FORMATS.join(', ')}`);
  if (CONSTRAINTS[name] === 'string') return when(/^\S+$/.test(word), word, 'one word');
  if (name === 'default' || name === 'const') {
    // "@default the current user" explains a default, and must not be passed as one.
    return when(
      text && !isSeveralWords(text),
      json === undefined ? text : json,
      'a JSON value, such as 1 or "some text"',
    );
  }
  if (name === 'examples' || name === 'enum') return when(Array.isArray(json), json, 'a JSON array');
  return when(json?.constructor === Object, json, 'a JSON object');
}

function readPattern(text: string): TagValue {
  if (!text) return { needs: 'a regular expression' };
  if (/^\/\^.*\/[a-z]*$|^\/.*\$\/[a-z]*$|^\/.*[\]+*})]\/[gimsuy]*$/.test(text)) {
    return { needs: 'a regular expression without the slashes and flags around it' };
  }
  const written = /^"\^.*"$/.test(text) ? String(parseJson(text) ?? text.slice(1, -1)) : text;
  if (!patternFault(written)) return { value: written };
  // The `u` flag refuses needless escapes such as `\@`, which have only one meaning.
  const tidied = written.replace(/\\([^])/g, (escape, character: string) => {
    if (character === '-') return '\\x2d';
    return /[ !"#%&',:;<=>@_`~]/.test(character) ? character : escape;
  });
  const fault = patternFault(tidied);
  return fault
    ? { needs: `a regular expression that is valid with the u flag (${fault})` }
    : { value: tidied };
}

function patternFault(source: string): string | undefined {
  try {
    RegExp(source, 'u');
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/**
 * Whether an unquoted value may be code, such as `Date.now()` or `Size.Small`. In a library, any unquoted
 * value may be.
 */
export function looksLikeCode({ value, tag, doc }: Keyword): boolean {
  return value === tag.text && (CODE.test(tag.text) || isLibraryFile(doc.file.fileName));
}

/** Parses JSON, which may use single quotes or be in backticks. It returns undefined for anything else. */
function parseJson(text: string): unknown {
  const json = text
    .replace(/^`(.*)`$/, '$1')
    .replace(/"(?:\\.|[^"\\])*"|'([^']*)'/g, (string, single?: string) =>
      single === undefined ? string : JSON.stringify(single),
    );
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
