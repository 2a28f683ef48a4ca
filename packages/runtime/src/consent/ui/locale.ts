import { closestDeep } from '../../composed-tree.js';

export interface Locale<Strings> {
  strings: Strings;
  /** The language of `strings`, which is English on a page whose own language does not ship. */
  lang: string;
  /** The language of the author's words. */
  pageLang: string;
}

/** The strings for the `lang` at `element`, under the author's replacements, of which the first wins. */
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

/** Splits text at its `{placeholders}`. One for which `valueOf` has nothing stays as written. */
export function interpolate<T>(text: string, valueOf: (name: string) => T | undefined): (string | T)[] {
  return text
    .split(/(\{[^{}]+\})/)
    .map((piece, at) => (at % 2 ? valueOf(piece.slice(1, -1).trim()) : piece) ?? piece);
}

export function format(text: string, values: Record<string, string | number>): string {
  return interpolate(text, (name) => values[name]).join('');
}

/** `seatClass` and `seat_class` as "Seat class". */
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
