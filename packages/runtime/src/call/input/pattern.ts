const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|[{}\]]/gsu;
const IN_CLASS = /\\[dsw]-|-\\[dsw]|\\./gisu;

/**
 * A pattern that compiles with the `u` flag, as JSON Schema's do. Everyday ones such as `\d\-\d` and `[\w-.]`
 * compile only without it, so their literal characters are spelled out.
 */
export function unicodePattern(pattern: string): string {
  try {
    RegExp(pattern, 'u');
    return pattern;
  } catch {
    return pattern.replace(TOKEN, (token) => {
      if (token.length === 1) return `\\${token}`;
      return token.startsWith('[') ? token.replace(IN_CLASS, mendInClass) : mendEscape(token);
    });
  }
}

// Next to a class such as \w, a hyphen cannot make a range.
function mendInClass(token: string): string {
  return token.includes('-') ? token.replace(/\\?-/, '\\-') : mendEscape(token);
}

function mendEscape(token: string): string {
  const isNeedless = /^\\[^A-Za-z\d^$\\.*+?()[\]{}|/]$/u.test(token);
  return isNeedless ? token.slice(1) : token;
}
