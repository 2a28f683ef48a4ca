// An agent's text can hide things behind invisible characters. This file spells those out for the dialog.

/** Sequences in which invisible characters have a visible effect, and so are part of honest writing. */
const MEANINGFUL = [
  // Emoji with skin tones, presentation selectors and joiners; keycaps; the three flags made of tags.
  /\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0e\ufe0f]?(?:\u200d\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?){0,3}/u,
  /[\d#*]\ufe0f\u20e3/u,
  /(?<=\u{1f3f4})\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}/u,
  // One joiner or non-joiner in a word of a joining script, such as Persian, or after an Indic mark.
  /(?<=\p{scx=Arab})[\u200c\u200d](?=\p{scx=Arab})|(?<=[\u0900-\u0dff])[\u200c\u200d]/u,
];

/** Runs of blanks that push the rest away, piles of marks that cover it, and what draws nothing or reorders. */
const HIDING = /\s{4,}|\p{M}{6,}|[\p{C}\p{DI}\p{Zl}\p{Zp}\u2800\ufffc]/u;

const SUSPECT = new RegExp(`(${MEANINGFUL.map(({ source }) => source).join('|')})|${HIDING.source}`, 'gu');

/** Text in which nothing is invisible: `⟨U+202E⟩` for a hidden character, `⟨↵×200⟩` for a run of line breaks. */
export function reveal(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(SUSPECT, (found, meaningful) => meaningful ?? describe(found))
    .replace(/^ +| +$/g, (spaces) => '␣'.repeat(spaces.length));
}

function describe(found: string): string {
  if (found === '\n') return '↵\n';
  if (found === '\t') return '⇥';
  if (found.length < 4) return `⟨U+${found.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}⟩`;
  if (found.trim()) return `⟨◌×${[...found].length}⟩`;
  const breaks = found.split('\n').length - 1;
  const others = found.length - breaks;
  return `${breaks ? `⟨↵×${breaks}⟩` : ''}${others ? `⟨␣×${others}⟩` : ''}${breaks ? '\n' : ''}`;
}
