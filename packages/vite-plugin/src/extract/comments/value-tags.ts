import { format as checkedFormats } from '@cfworker/json-schema';
import { isLibrary } from '../compiler/source.js';
import { type Doc, inherit, type Tag } from './doc.js';
import { isWords } from './split-tags.js';
import { CONSTRAINTS, nearMiss, VALUE_TAGS } from './tag-names.js';

/** A value tag, read. It has a `fault` or a `value`. */
export interface Keyword {
  name: string;
  value?: unknown;
  fault?: string;
  tag: Tag;
  doc: Doc;
}

/** Formats of OpenAPI and JSON Schema that inform the agent, though the validator lets any text pass. */
const INFORMING_FORMATS = ['byte', 'binary', 'password', 'idn-email', 'idn-hostname', 'iri', 'iri-reference'];
const FORMATS = [...Object.keys(checkedFormats), ...INFORMING_FORMATS];
const NUMBER_FORMAT = /^(u?int\d+|float|double|decimal)$/;
const NUMBER = /^[+-]?(\d[\d_]*(\.\d+)?|\.\d+)(e[+-]?\d+)?(?=[.,;]?$)/i;

const CODE =
  /^[`[{]|\w\(|^[A-Z]+(_[A-Z]+)+$|^([A-Z]\w*|window|document|navigator|location|process|import|this)\.[A-Za-z]/;

type TagValue = { value: unknown } | { needs: string };

const keywords = new WeakMap<Doc, Keyword[]>();

/** The value tags of a doc. A library's author wrote for people, so what cannot be read there is passed over. */
export function keywordsOf(doc: Doc): Keyword[] {
  if (!doc.tags.length) return [];
  let found = keywords.get(doc);
  if (!found) {
    const isForeign = isLibrary(doc.file.fileName);
    found = doc.tags.flatMap((tag) => readTag(tag, isForeign ? inherit(doc) : doc) ?? []);
    if (isForeign) found = found.filter(({ fault }) => !fault);
    keywords.set(doc, found);
  }
  return found;
}

export function isFormat(text: string): boolean {
  return FORMATS.includes(text) || NUMBER_FORMAT.test(text);
}

function readTag(tag: Tag, doc: Doc): Keyword | undefined {
  const { name, text } = tag;
  // It was not written as a tag, so it is no fault where it does not fit.
  if (name === 'Format') return readTag({ ...tag, name: 'format' }, inherit(doc));
  if (name === 'title') return { name, value: text, tag, doc };
  if (name === 'fallback') {
    const value = parseJson(text);
    return value === undefined
      ? undefined
      : { name: 'default', value, tag, doc: { ...doc, inherited: true } };
  }
  // Types that were generated from OpenAPI have its formats for numbers, at times on a string that holds one.
  if (name === 'format' && NUMBER_FORMAT.test(text)) {
    const value = text.includes('int');
    return { name: 'integer', value, tag, doc: { ...doc, inherited: true } };
  }
  if (name === 'type' && text === 'integer') return { name: 'integer', value: true, tag, doc };
  // JSDoc has its own `@enum` and `@const`.
  if ((name === 'enum' && !text.startsWith('[')) || (name === 'const' && /^(\{|$)/.test(text)))
    return undefined;
  if (name !== 'enum' && !VALUE_TAGS.includes(name)) {
    const meant = nearMiss(name, VALUE_TAGS);
    return meant ? { name, fault: `has @${name}, which is no tag. Write @${meant}.`, tag, doc } : undefined;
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
      text && !isWords(text),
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

/** Whether a value without quotes may be code, such as `Date.now()` or `Size.Small`. In a library, any may. */
export function readsAsCode({ value, tag, doc }: Keyword): boolean {
  return value === tag.text && (CODE.test(tag.text) || isLibrary(doc.file.fileName));
}

/** JSON, or a string in single quotes, either of them perhaps in backticks. */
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
