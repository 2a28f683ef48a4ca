// Finds the passages of a page that match some words.
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Redactor } from './redaction.js';
import type { Excerpt } from './regions.js';
import { blankLinks, fragmentOf, type Heading, Sections, type TextRange } from './sections.js';

/** Chrome's guidance for the length of a tool's output. */
export const OUTPUT_BUDGET = 1500;
/** How many characters are shown after a matching heading, and on each side of a match in a long line. */
const OPENING = 500;
const AROUND = 200;
/** A shorter line, such as a label or a term, is shown together with the next line. */
const SHORT_LINE = 60;

const LONGEST_QUERY = 300;

const NO_MATCH = 'Nothing here has all of these words. Try fewer, or others.';

/** The kinds of match, from best to weakest. */
const RANKS = [
  'heading is it',
  'heading has it',
  'line has phrase',
  'line has words',
  'section has words',
] as const;

export interface Passage {
  rank: (typeof RANKS)[number];
  heading?: Heading;
  text: string;
}

export const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

class Query {
  readonly letters: string;
  readonly phrase: RegExp;
  readonly words: RegExp[];

  constructor(text: string) {
    if (text.length > LONGEST_QUERY)
      throw new ToolError(`"find" takes up to ${LONGEST_QUERY} characters. Give a few words.`, {
        code: 'invalid_input',
      });
    const words = text
      .normalize()
      .trim()
      .replace(/^["“](.+)["”]$/, '$1')
      .split(/\s+/)
      .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/['’]/g, "['’]"));
    this.letters = lettersOf(text);
    this.phrase = new RegExp(words.join('[\\s_[-]+'), 'iu');
    this.words = [...new Set(words)].map((word) => new RegExp(word, 'iu'));
  }

  isIn(text: string): boolean {
    return this.words.every((word) => word.test(text));
  }
}

/** Cuts out part of a text at spaces, so that no word or link is broken, and marks each cut with "…". */
function clip(text: string, start: number, end: number): string {
  const from = start > 0 ? start + text.slice(start, start + AROUND / 2).search(/\s/) + 1 : 0;
  const to = end < text.length ? end + Math.max(0, text.slice(end, end + AROUND).search(/\s/)) : text.length;
  return `${from ? '… ' : ''}${text.slice(from, to).trim().toWellFormed()}${to < text.length ? ' …' : ''}`;
}

/** Yields the matches in one line. For a long line, it yields only the text around each match. */
function* matchesInLine(line: string, query: Query): Generator<Omit<Passage, 'heading'>> {
  const words = blankLinks(line);
  if (!query.isIn(words)) return;
  const rank = query.phrase.test(words) ? 'line has phrase' : 'line has words';
  if (line.length <= 3 * AROUND) return yield { rank, text: line };
  const pattern = new RegExp(rank === 'line has phrase' ? query.phrase : query.words[0]!, 'giu');
  for (let match; (match = pattern.exec(words)); pattern.lastIndex += AROUND)
    yield { rank, text: clip(line, match.index - AROUND, pattern.lastIndex + AROUND) };
}

function* matchesInSection(body: string, query: Query, heading?: Heading): Generator<Passage> {
  const title = heading?.title.normalize() ?? '';
  // In an API reference, a heading such as `flush(key)` should match the name alone.
  const names = [title, title.split('(')[0]!].map(lettersOf);
  if (query.letters && names.includes(query.letters))
    return yield { rank: 'heading is it', heading, text: clip(body, 0, OUTPUT_BUDGET - AROUND) };
  if (query.isIn(title)) return yield { rank: 'heading has it', heading, text: clip(body, 0, OPENING) };
  if (!query.isIn(`${title} ${blankLinks(body)}`)) return;

  const lines = body.split('\n');
  let [tableHead, isFound] = ['', false];
  for (const [index, line] of lines.entries()) {
    // A matching table row is preceded by the table's header row.
    const head = line.startsWith('|') ? tableHead : '';
    tableHead = line.startsWith('|') ? tableHead || `${clip(line, 0, OPENING)}\n` : '';
    const next = line.length < SHORT_LINE && !head && lines[index + 1];
    const tail = next && !query.isIn(next) ? `\n${clip(next, 0, AROUND)}` : '';
    for (const { rank, text } of matchesInLine(line, query)) {
      isFound = true;
      yield { rank, heading, text: head + text + tail };
    }
  }
  if (isFound) return;
  const at = query.words.map((word) => blankLinks(body).search(word)).find((place) => place >= 0)!;
  yield { rank: 'section has words', heading, text: clip(body, at - AROUND, at + OPENING) };
}

/** The passages that match, best first. */
export function findPassages({ text, headings }: Sections, find: string, within?: TextRange): Passage[] {
  const { start = 0, end = text.length } = within ?? {};
  const query = new Query(find);
  const inside = headings.filter((heading) => heading.start >= start && heading.start < end);
  const passages = [undefined, ...inside].flatMap((heading, index) => {
    const body = text.slice(heading?.end ?? start, inside[index]?.start ?? end);
    return [...matchesInSection(body.trim().normalize(), query, heading)];
  });
  return passages.sort((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank));
}

/**
 * Lists as many passages as fit in one result, each under a link to its section. `offset` counts passages. If a
 * heading equals the query, only that section is listed, because the others just mention it.
 */
export function listPassages(passages: Passage[], address: string, offset = 0): Excerpt & { note?: string } {
  if (!passages.length) return { text: '', note: NO_MATCH };
  let [text, at] = ['', offset];
  for (; at < passages.length; at++) {
    const { heading, rank, text: body } = passages[at]!;
    const before = at > offset ? passages[at - 1] : undefined;
    const title = heading?.id ? `[${heading.title}](${address}${fragmentOf(heading.id)})` : heading?.title;
    const entry = title && heading !== before?.heading ? `## ${title}\n${body}` : body;
    const isAnswered = before?.rank === 'heading is it' && rank !== before.rank;
    if (before && (isAnswered || text.length + entry.length > OUTPUT_BUDGET)) break;
    text += before ? `\n${entry}` : entry;
  }
  return at < passages.length ? { text, truncated: true, nextOffset: at } : { text };
}

/** Searches regions of the person's page, and lists the matching passages. */
export function findInRegions(
  regions: Element[],
  redactor: Redactor,
  find: string,
  offset?: number,
): Excerpt {
  return listPassages(findPassages(new Sections(regions, redactor), find), '', offset);
}
