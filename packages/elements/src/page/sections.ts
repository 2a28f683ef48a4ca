import { addTo, attr, builtIn, queryAll } from '../markup/dom.js';
import { pageText } from './page-text.js';
import type { Redactor } from './redaction.js';

const HEADING = /^h[1-6]$/;
/** A term with an id heads an entry, as in an API reference. Such entries rank below all headings. */
const TERM_LEVEL = 7;
const LONGEST_TITLE = 80;
const LINK = /\]\([^\s)\]]*\)/g;

export interface TextRange {
  start: number;
  end: number;
}

/** A heading, whose range covers only its own line of the text. */
export interface Heading extends TextRange {
  level: number;
  title: string;
  /** The fragment that links to the heading, if there is one. */
  id?: string;
}

/** Replaces each Markdown link with its text. */
export const withoutLinks = (text: string): string => text.replace(/\[([^[\]\n]*)\]\([^\s)\]]*\)/g, '$1');

/** Blanks the addresses of links, so that a search skips them and every word keeps its place. */
export const blankLinks = (text: string): string => text.replace(LINK, (link) => ' '.repeat(link.length));

/** Turns an id into a fragment. Non-ASCII letters are not escaped, because escapes cost a model many tokens. */
export const fragmentOf = (id: string): string => `#${id.replace(/[\s%]/g, encodeURIComponent)}`;

const idOf = (element: Element): string | undefined =>
  attr(element, 'id') || (element.localName === 'a' && attr(element, 'name')) || undefined;

function levelOf(element: Element, tag: string): number | undefined {
  if (HEADING.test(tag)) return Number(tag[1]);
  if (tag !== 'dt' || !element.id) return undefined;
  return element.closest('dd') ? TERM_LEVEL + 1 : TERM_LEVEL;
}

/** The whole text of some regions, with the positions of their headings and of the elements that have ids. */
export class Sections {
  readonly text: string;
  /** The headings, in the order of the text. */
  readonly headings: Heading[] = [];
  /** The range of each element that a fragment can name. An empty anchor has an empty range. */
  readonly targets: Map<string, TextRange> = new Map();

  constructor(regions: Element[], redactor: Redactor) {
    const found: Omit<Heading, 'title'>[] = [];
    const idsAt = new Map<number, string[]>();
    const seen = new Set<Element>();
    this.text = pageText(regions, redactor, Infinity, (element, start, end) => {
      const tag = builtIn(element, 'localName');
      const id = idOf(element);
      const level = end > start && levelOf(element, tag);
      // A cell that spans rows is read once for each.
      if ((!id && !level) || seen.has(element)) return;
      seen.add(element);
      if (level) {
        const ids = [element, ...queryAll(element, '[id],a[name]')].flatMap((one) => idOf(one) ?? []);
        for (const own of ids) this.targets.set(own, { start, end });
        found.push({ start, end, level, id: ids[0] });
      } else if (!this.targets.has(id!)) {
        this.targets.set(id!, { start, end });
        addTo(idsAt, start, id!);
      }
    });
    for (const heading of found.sort((a, b) => a.start - b.start)) {
      const line = withoutLinks(this.text.slice(heading.start, heading.end)).trim();
      const title = line
        .replace(/^(- )?#+ /, '')
        .slice(0, LONGEST_TITLE)
        .toWellFormed();
      // Many generators put the id on a wrapper, or on an empty anchor just before the heading.
      const [nearest] = (idsAt.get(heading.start) ?? []).toSorted((a, b) => a.length - b.length);
      this.headings.push({ ...heading, title, id: heading.id ?? nearest });
    }
  }

  /** Returns the range that a fragment names: a heading's section, an element's text, or all up to the next heading. */
  rangeOf(id: string): TextRange | undefined {
    const target = this.targets.get(id);
    if (!target) return undefined;
    const own = this.headings.find(({ start, end }) => start === target.start && target.end <= end);
    if (!own && target.end > target.start) return target;
    const { start } = target;
    const next = this.headings.find(
      (other) => other.start > start && other.level <= (own?.level ?? Infinity),
    );
    return { start, end: next?.start ?? this.text.length };
  }
}
