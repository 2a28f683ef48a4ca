const LATIN_1 = /[\x80-\xff]/g;

const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
const escape = (letter: string): string => `\\u00${letter.charCodeAt(0).toString(16)}`;

/**
 * Chromium's DevTools domain cannot parse JSON whose widest letters are Latin-1 (é, ß): outside agents get
 * such a tool without its schema. This returns an equal value that serialises those letters as escapes.
 */
export function escapingLatin1<T extends object>(value: T): T {
  const json = JSON.stringify(value);
  if (!rawJSON || json.search(LATIN_1) < 0) return value;
  const toJSON = (): unknown =>
    JSON.parse(json, (_key, item: unknown) =>
      typeof item === 'string' ? rawJSON(JSON.stringify(item).replace(LATIN_1, escape)) : item,
    );
  return Object.defineProperty({ ...value }, 'toJSON', { value: toJSON });
}
