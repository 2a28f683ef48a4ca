// Finds input that would reach a tool with a different value than was sent. `call` and `mcp` both refuse it.

/** Strings are matched too, so that digits inside them are not taken for numbers. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

function isInexactNumber(token: string): boolean {
  if (token.startsWith('"')) return false;
  const number = Number(token);
  return !Number.isFinite(number) || (/^-?\d+$/.test(token) && BigInt(token) !== BigInt(number));
}

/** Returns an error message if the JSON has a number that JavaScript would round, such as a 20-digit id. */
export function numberFault(json: string): string | undefined {
  const inexact = json.match(STRING_OR_NUMBER)?.find(isInexactNumber);
  return inexact && `A browser cannot hold the number ${inexact} exactly. Put it in quotes.`;
}

export const NOT_UTF8 = 'The input is not UTF-8, so its text would arrive garbled. Send it as UTF-8.';
