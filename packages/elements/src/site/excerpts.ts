// Picks the place on a page that best answers a search.
import type { SiteSettings } from '../markup/site-settings.js';
import { findPassages } from '../page/passages.js';
import { Redactor } from '../page/redaction.js';
import { Sections, withoutLinks } from '../page/sections.js';
import { contentOf } from '../page/site-rules.js';
import type { IndexedPage } from './pagefind.js';

const LONGEST_EXCERPT = 160;
/** Matches within this many words of each other are scored together. */
const NEAR_WORDS = 16;
const LEAD_WORDS = 5;
const SECTION = /^(h[1-6]|section|article|div|dt)$/;
/** In languages without spaces, the index separates words with this character. */
const WORD_BREAK = '\u200B';

export interface SearchExcerpt {
  title: string;
  excerpt: string;
  /** The id of the section that the excerpt is in. */
  id?: string;
}

const termsOf = (text = ''): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Cuts the ending off a term, because the index also matches other forms of the word. */
const stemOf = (term: string): string => term.slice(0, Math.max(term.length - 3, Math.min(term.length, 3)));

const wordsOf = ({ raw_content: content }: IndexedPage): string[] =>
  content.split(content.includes(WORD_BREAK) ? WORD_BREAK : /\s+/);

/** Unescapes the index's angle brackets, and removes permalink signs. */
const tidy = (text: string): string =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('¶', '').trim();

const shorten = (text: string): string =>
  text.length > LONGEST_EXCERPT
    ? `${text
        .slice(0, LONGEST_EXCERPT)
        .replace(/ \S{0,20}$/, '')
        .toWellFormed()} …`
    : text;

/**
 * Finds the position where most query terms are close together in one section. A term scores higher in a heading,
 * and lower if it appears all over the page.
 */
function bestPlace(
  { weighted_locations: locations }: IndexedPage,
  words: string[],
  sections: number[],
  query: string,
): number {
  const roots = termsOf(query).map(stemOf);
  const matches = locations
    .toSorted((a, b) => a.location - b.location)
    .map((match) => ({
      ...match,
      has: roots.map((root) => words[match.location]?.toLowerCase().includes(root)),
    }));
  const rarity = roots.map((_, term) => 1 / Math.log2(2 + matches.filter(({ has }) => has[term]).length));
  let [place, best] = [matches[0]?.location ?? 0, 0];
  matches.forEach(({ location }, index) => {
    const end = Math.min(location + NEAR_WORDS, sections.find((start) => start > location) ?? Infinity);
    const near = matches.slice(index, index + NEAR_WORDS).filter((match) => match.location < end);
    const worth = (term: number): number =>
      Math.max(0, ...near.map(({ has, weight }) => (has[term] ? Math.sqrt(weight) : 0)));
    const score = rarity.reduce((sum, rare, term) => sum + rare * worth(term), 0);
    if (score > best) [place, best] = [location, score];
  });
  return place;
}

export function excerptFromIndex(indexed: IndexedPage, query: string): SearchExcerpt {
  const { anchors = [], meta, raw_content: content } = indexed;
  const words = wordsOf(indexed);
  const sections = anchors
    .filter(({ element }) => SECTION.test(element))
    .map(({ location }) => location)
    .sort((a, b) => a - b);
  const place = bestPlace(indexed, words, sections, query);
  const from = Math.max(0, ...sections.filter((location) => location <= place));
  const to = Math.min(
    place + 2 * NEAR_WORDS,
    ...sections.filter((location) => location > place + LEAD_WORDS),
  );
  const excerpt = words
    .slice(Math.max(from, place - LEAD_WORDS), to)
    .join(content.includes(WORD_BREAK) ? '' : ' ');
  const [anchor] = anchors
    .filter(({ location }) => from && location === from)
    .sort((a, b) => a.id.length - b.id.length);
  return { title: tidy(meta.title ?? ''), excerpt: shorten(tidy(excerpt)), id: anchor?.id };
}

/** Takes the excerpt from the readable part of the page itself. Returns nothing unless every term is in that part. */
export function excerptFromPage(
  page: Document,
  query: string,
  settings: SiteSettings,
): SearchExcerpt | undefined {
  const sections = new Sections(contentOf(page, settings), new Redactor().learn(page));
  const roots = termsOf(query).map(stemOf);
  const readable = withoutLinks(sections.text).normalize().toLowerCase();
  // Numbers are not stemmed, or one that appears only in an ignored part could match here by its first digits.
  const terms = termsOf(query).map((term, index) =>
    /\d/.test(term) || readable.includes(term) ? term : roots[index]!,
  );
  if (!terms.length || !terms.every((term) => readable.includes(term))) return undefined;
  const [passage] = [terms.join(' '), terms[0]!].flatMap((find) => findPassages(sections, find));
  if (!passage) return undefined;
  const text = withoutLinks(passage.text).replace(/\s+/g, ' ');
  const start = text.lastIndexOf(' ', text.toLowerCase().indexOf(terms[0]!) - LONGEST_EXCERPT / 4) + 1;
  const title = sections.headings.find(({ level }) => level === 1)?.title ?? page.title;
  return { title, excerpt: shorten(text.slice(start)), id: passage.heading?.id };
}
