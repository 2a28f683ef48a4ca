import { closestDeep } from '../../composed-tree.js';

export interface Locale<Strings> {
  strings: Strings;
  /** The language of `strings`, which is English on a page whose own language does not ship. */
  lang: string;
  /** The language of the author's words. */
  pageLang: string;
}

/**
 * Picks the shipped strings for the language at `element`, and applies the `strings` of each `authored` element.
 * Where two of those replace the same key, the first wins.
 */
export function localeAt<Strings extends object>(
  element: Element,
  shipped: { en: Strings; ko: Strings },
  authored: Element[],
): Locale<Strings> {
  const pageLang = langOf(element);
  const lang = languageAt(element);
  const replaced = authored.flatMap(replacementsOn).reverse();
  return {
    strings: { ...shipped[lang], ...Object.fromEntries(replaced) },
    lang: (replaced.length && pageLang) || lang,
    pageLang,
  };
}

function languageAt(element: Element): 'en' | 'ko' {
  return /^ko(\b|_)/i.test(langOf(element)) ? 'ko' : 'en';
}

/** Splits text at its `{placeholders}` and puts in their values. A placeholder with no value stays as written. */
export function interpolate<T>(text: string, valueOf: (name: string) => T | undefined): (string | T)[] {
  return text
    .split(/(\{[^{}]+\})/)
    .map((piece, at) => (at % 2 ? valueOf(piece.slice(1, -1).trim()) : piece) ?? piece);
}

export function format(text: string, values: Record<string, string | number>): string {
  return interpolate(text, (name) => values[name]).join('');
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Turns a name into words: `seatClass` and `seat_class` become "Seat class". */
export function humanize(name: string): string {
  const words = name
    .replace(/(?<=[\p{Ll}\d])\p{Lu}(?=\p{Ll})/gu, (initial) => ` ${initial.toLowerCase()}`)
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .replace(/[\s_.[\]-]+/g, ' ')
    .trim();
  return words.replace(/^./, (initial) => initial.toUpperCase()) || name;
}

function langOf(element: Element): string {
  return closestDeep(element, '[lang]')?.getAttribute('lang')?.trim() ?? '';
}

function replacementsOn(element: Element & { strings?: object }): [string, unknown][] {
  try {
    const strings = element.strings ?? JSON.parse(element.getAttribute('strings') ?? '{}');
    return Object.entries(strings).filter(([, text]) => typeof text === 'string' && text);
  } catch {
    console.error('Menupan: "strings" is ignored, as it is not a JSON object. Check its quotes.', element);
    return [];
  }
}
