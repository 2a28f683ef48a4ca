// Digests let the next page recognise a text that is not stored itself. They have only 24 bits, so very many texts
// share each one, and a digest does not identify the text that it came from.

const LONGEST_SECRET = 200;
const MOST_SECRETS = 60;
/** Separators are ignored, because a server may echo a card number with different grouping. */
const SEPARATOR = /[\s-]/g;
const WORD = /[\p{L}\p{N}]/u;

export interface SecretDigests {
  salt: number;
  /** The length and the digest of each secret. */
  marks: [length: number, digest: number][];
}

const mix = (hash: number, character: string): number =>
  Math.imul(hash ^ character.charCodeAt(0), 16_777_619);
const finish = (hash: number): number => (hash ^ (hash >>> 24)) & 0xff_ff_ff;

export function digest(text: string, salt = 1): number {
  return finish(text.split('').reduce(mix, salt));
}

export function digestSecrets(secrets: string[]): SecretDigests {
  const salt = crypto.getRandomValues(new Int32Array(1))[0]!;
  const marks = [...new Set(secrets.map((secret) => secret.replace(SEPARATOR, '')))]
    .filter(({ length }) => length <= LONGEST_SECRET)
    .slice(-MOST_SECRETS)
    .map((secret): SecretDigests['marks'][number] => [secret.length, digest(secret, salt)]);
  return { salt, marks };
}

/** Puts `mask` in place of each run of whole words that has the digest of a secret. */
export function maskByDigest(text: string, { salt, marks }: SecretDigests, mask: string): string {
  const longest = Math.max(0, ...marks.map(([length]) => length));
  const isEdge = (at: number): boolean => !WORD.test(text[at - 1] ?? ' ') || !WORD.test(text[at] ?? ' ');
  const endOfSecret = (start: number): number | undefined => {
    for (let [at, length, hash] = [start, 0, salt]; at < text.length && length < longest; at++) {
      if (text[at]!.match(SEPARATOR)) continue;
      [length, hash] = [length + 1, mix(hash, text[at]!)];
      if (marks.some((mark) => mark[0] === length && mark[1] === finish(hash)) && isEdge(at + 1))
        return at + 1;
    }
    return undefined;
  };
  let masked = '';
  for (let at = 0; at < text.length;) {
    const end = longest && !text[at]!.match(SEPARATOR) && isEdge(at) && endOfSecret(at);
    masked += end ? mask : text[at];
    at = end || at + 1;
  }
  return masked;
}
