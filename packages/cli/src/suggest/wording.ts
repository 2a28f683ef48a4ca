// Proposes names and descriptions for a form's tool, best first. The first that pass the checks are used.
import { ALSO_NOUNS, VERBS } from '../../../runtime/src/checks/effect-words.js';
import { FILLER, stem, wordsOf } from '../../../runtime/src/checks/words.js';
import type { FormCandidate } from './choose-forms.js';

const LONGEST_QUOTE = 60;
const NOT_A_SUBJECT =
  /^(form|search(form)?|find|results?|submit|select|change|php|html?|aspx?|index|wp|api|go|ok)$/;

/** Tool names are ASCII, so accents are removed, and words in other scripts are left out. */
const asciiWords = (text = ''): string[] =>
  wordsOf(text.normalize('NFD').replace(/\p{M}/gu, '')).filter((word) => /^[a-z]{2,}$/.test(word));

/** Up to three words of a text that can name what a tool acts on. */
const subjectIn = (text?: string): string[] =>
  asciiWords(text)
    .filter((word) => !NOT_A_SUBJECT.test(word) && !FILLER.has(stem(word)))
    .slice(0, 3);

/** The first words of a text that fit in `length` characters. */
export const shortened = (text: string, length: number): string =>
  text.length > length
    ? `${text
        .slice(0, length)
        .replace(/\s+\S*$/, '')
        .toWellFormed()}…`
    : text;

export const quoted = (text: string): string => `“${shortened(text.trim(), LONGEST_QUOTE)}”`;

export function namesFor({ form, button }: FormCandidate, isSearch: boolean, fields: string[]): string[] {
  const folders = (URL.parse(button?.action ?? form.action)?.pathname.split('/') ?? [])
    .map(subjectIn)
    .filter(({ length }) => length);
  const path = folders.at(-1);
  const label = asciiWords(button?.label).slice(0, 4);
  const named = (verb: string, subjects: (string[] | undefined)[]): string[] =>
    subjects.flatMap((words) => (words?.length ? [[...new Set([verb, ...words])].join('_')] : []));
  if (isSearch) return [...named('search', [subjectIn(button?.label), path]), 'search_pages'];
  const subjects = [subjectIn(form.title), subjectIn(form.hints), path, ...fields.map(subjectIn)];
  const verb = /^(yes|ok|go)$/.test(label[0] ?? 'ok') ? 'submit' : label[0]!;
  // If the button says only "Yes", the action's name is taken from the address, as in `/order/3/delete/`.
  const [pathVerb = '', ...object] = path ?? [];
  const isVerbInPath =
    verb === 'submit' && !ALSO_NOUNS.has(pathVerb) && VERBS.some(([, verbs]) => verbs.has(pathVerb));
  return [
    ...(isVerbInPath ? named(pathVerb, [object, folders.at(-2)]) : []),
    ...(label.length > 1 && verb === label[0] ? [label.join('_')] : []),
    ...named(verb, subjects),
    'submit_request',
  ];
}

export function descriptionsFor(
  { form, button }: FormCandidate,
  isSearch: boolean,
  fields: string[],
  pageTitle: string,
): string[] {
  // A search box is usually on every page, so the title of this page would not describe it.
  const title = form.title || (isSearch ? '' : pageTitle);
  const which = title ? `the form of ${quoted(title)}` : 'the form on this page';
  const own = isSearch
    ? `Search ${title ? `with ${which}` : 'this site'}, and read the results`
    : `Submit ${which}${button?.label ? `, by pressing ${quoted(button.label)}` : ''}`;
  const fallback = isSearch ? 'Search by keywords, and read the results' : 'Submit the form on this page';
  const taking = `. It takes ${fields.slice(0, 5).join(', ') || 'nothing'}.`;
  return [`${own}.`, own + taking, fallback + taking];
}
