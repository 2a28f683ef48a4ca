const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

function isAltered(token: string): boolean {
  if (token.startsWith('"')) return false;
  const number = Number(token);
  return !Number.isFinite(number) || (/^-?\d+$/.test(token) && BigInt(token) !== BigInt(number));
}

/** Says what is wrong if valid JSON has a number that would reach the page as another, such as a 20-digit id. */
export function numberFault(json: string): string | undefined {
  const altered = json.match(STRING_OR_NUMBER)?.find(isAltered);
  return altered && `A browser cannot hold the number ${altered} exactly. Put it in quotes.`;
}

export const NOT_UTF8 = 'The input is not UTF-8, so its text would arrive garbled. Send it as UTF-8.';
