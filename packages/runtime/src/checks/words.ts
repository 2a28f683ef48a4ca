export const wordSet = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Caches a function's results, which pays off because a site's tools repeat a small vocabulary. */
export function memoized<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => known.get(text) ?? known.set(text, compute(text)).get(text)!;
}

/** The lower-case words of a name or a sentence. Changes of case and digits divide words too. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFC')
      .replace(/[a-z](?=[A-Z])|[a-z]{2}(?=\d)|[A-Z](?=[A-Z][a-z]{2})/g, '$& ')
      .toLowerCase()
      .replace(/['’]s\b/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Strips just enough of a word's ending for "searches", "searching" and "search" to compare equal. */
export const stem: (word: string) => string = memoized((word) =>
  word.length < 4
    ? word
    : word
        .replace(/ies$/, 'y')
        .replace(/(?<=.{3})(ing|ed|(?<!s)s)$/, '')
        .replace(/(?<=.{3})e$/, ''),
);

export const stemSet = (list: string): Set<string> => new Set([...wordSet(list)].map(stem));

/** Words that say nothing about what a tool is for. */
export const FILLER: Set<string> = stemSet(`
  a an the this that these it its is are be will can of for to in on at by with from and or as you your my
  use used using tool function method action helper handler call allow let perform please some any all given
  item thing stuff data info information something
`);

/**
 * Estimates a text's length in Latin letters. A Hangul syllable, kana or Han character says as much as two or
 * three.
 */
export function weightOf(letters: string): number {
  const dense = letters.match(/[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu) ?? [];
  return letters.length + dense.length * 1.5;
}

/** Counts Unicode characters instead of UTF-16 units. */
export const characterCount = (text: string): number => [...text.normalize('NFC')].length;
