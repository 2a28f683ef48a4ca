const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|[{}\]]/gsu;
const IN_CLASS = /\\[dsw]-|-\\[dsw]|\\./gisu;

/**
 * Rewrites a pattern so that it compiles with the `u` flag, which JSON Schema uses. Common patterns such as
 * `\d\-\d` and `[\w-.]` need their escapes adjusted for that.
 */
export function unicodePattern(pattern: string): string {
  try {
    RegExp(pattern, 'u');
    return pattern;
  } catch {
    return pattern.replace(TOKEN, (token) => {
      if (token.length === 1) return `\\${token}`;
      return token.startsWith('[') ? token.replace(IN_CLASS, fixInClass) : fixEscape(token);
    });
  }
}

// Next to a class such as \w, a hyphen cannot make a range.
function fixInClass(token: string): string {
  return token.includes('-') ? token.replace(/\\?-/, '\\-') : fixEscape(token);
}

function fixEscape(token: string): string {
  const isNeedless = /^\\[^A-Za-z\d^$\\.*+?()[\]{}|/]$/u.test(token);
  return isNeedless ? token.slice(1) : token;
}

/** Matches a repeated group that itself repeats or branches, such as `([a-z]+ ?)+`, which can take exponential time. */
const MAY_EXPLODE = /[*+}|].*\)[*+{]/;
const SLOW_MS = 25;

/** Times the pattern on ever longer prefixes of `text` followed by `tail`, and returns false as soon as one is slow. */
function staysFast(pattern: RegExp, text: string, tail: string): boolean {
  for (let length = 8; length < text.length; length += Math.max(2, length >> 4)) {
    const start = performance.now();
    pattern.test(text.slice(0, length) + tail);
    if (performance.now() - start > SLOW_MS) return false;
  }
  return true;
}

/** Whether matching this text could freeze the tab. A running match cannot be stopped, so prefixes are timed first. */
export function isTooSlow(source: string, flags: string, text: string): boolean {
  if (!MAY_EXPLODE.test(source)) return false;
  const pattern = new RegExp(source, flags);
  // Only a failing match is slow, so each kind of character that could make it fail is tried as the tail.
  const tails = [...new Set(`\n${text.replace(/\p{Lo}|\p{Ll}|\p{Lu}|\d/gu, '')}`)].slice(0, 12);
  for (const kind of [/\p{Lo}/u, /\p{Ll}/u, /\p{Lu}/u, /\d/, /\P{ASCII}/u])
    tails.push(...(kind.exec(text) ?? []));
  if (tails.every((tail) => staysFast(pattern, text, tail))) return false;
  // A text that matches without backtracking is still quick.
  const unanchored = new RegExp(source.replace(/\$$/, ''), flags);
  return !staysFast(unanchored, text, '') || unanchored.exec(text)?.[0] !== text;
}

export const TOO_SLOW = 'Checking this against the pattern takes too long. It probably does not match.';
