// Masks and editors reformat what is typed. This file decides whether the result still means the same.

/** Spaces, brackets and hyphens count as formatting. */
const LAYOUT = /[\s\u200b\ufeff()[\]\-‐‑–]/g;
const NUMBER = /^(-?)(\d+|\d{1,3}(?:([.,'’])\d{3})(?:\3\d{3})*)(?:([.,])(\d+))?$/;

export const isHtml = (text: string): boolean =>
  /^\s*<(p|div|h\d|ul|ol|blockquote|pre|table)\b[^]*>\s*$/i.test(text);

/** Extracts the text from HTML, or from the JSON that editors such as Quill and ProseMirror save. */
export function plainText(markup: string): string {
  if (/^\s*[[{]/.test(markup)) {
    const pieces = [...markup.matchAll(/"(?:insert|text)":\s*("(?:[^"\\]|\\.)*")/g)];
    if (pieces.length) return pieces.map(([, piece]) => JSON.parse(piece!)).join('');
  }
  if (!/<\w|&[#\w]+;/.test(markup)) return markup;
  return parseHtml(markup.replace(/<(\/p|\/div|\/li|\/h\d|br)\b/gi, '\n$&')).body.textContent;
}

/** Parses HTML without running any of it. */
export function parseHtml(html: string): Document {
  // DOMParser throws under Trusted Types. An empty sanitizer removes only what could run.
  const { parseHTML } = Document as { parseHTML?(html: string, options: object): Document };
  return parseHTML?.(html, { sanitizer: {} }) ?? new DOMParser().parseFromString(html, 'text/html');
}

/** Normalises a number by removing its grouping and trailing zeros. Returns nothing if a separator is ambiguous. */
function readNumber(text: string): string | undefined {
  const [, sign, whole, group, mark, fraction = ''] = NUMBER.exec(text.replace(/[\s\p{Sc}]/gu, '')) ?? [];
  // "1.250" is 1.25 in some locales and 1250 in others.
  if (!whole || (mark && mark === group) || /^\d{1,3}[.,]\d{3}$/.test(whole + (mark ?? '') + fraction))
    return undefined;
  return `${sign}${group ? whole.replaceAll(group, '') : whole}.${fraction.replace(/0+$/, '')}`;
}

const withoutLayout = (text: string): string =>
  (/^\s*[-–−]\s*\d/.test(text) ? '-' : '') + text.normalize().replace(LAYOUT, '');

/** True if two texts differ at most in formatting that cannot change their meaning. */
export function sameText(asked: string, held: string): boolean {
  if (asked === held) return true;
  const [askedText, heldText] = [isHtml(asked) ? plainText(asked) : asked, plainText(held)];
  if (!askedText.trim() || !withoutLayout(askedText)) return askedText.trim() === heldText.trim();
  const number = readNumber(asked);
  return (
    [held, heldText].some(
      (text) =>
        withoutLayout(text) === withoutLayout(asked) || withoutLayout(text) === withoutLayout(askedText),
    ) ||
    (number !== undefined && number === readNumber(held))
  );
}
