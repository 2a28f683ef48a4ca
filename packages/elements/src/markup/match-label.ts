const LISTED = 20;

const fold = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

/**
 * Finds the one option with this label, ignoring case and spacing, or returns a message that says why there is
 * none. With `takesPart`, which suits search results, a single option that starts with the words is accepted too.
 * `nameOf` says how the message lists an option.
 */
export function matchLabel<T extends object>(
  wanted: string,
  options: T[],
  labelOf: (option: T) => string,
  takesPart = false,
  nameOf = labelOf,
): T | string {
  const text = fold(wanted);
  const exact = options.filter((option) => fold(labelOf(option)) === text);
  const near = exact.length
    ? exact
    : options.filter((option) => text && fold(labelOf(option)).includes(text));
  const startsWithWords = (label: string): boolean =>
    label.startsWith(text) && /^[^\p{L}\p{N}]/u.test(label.slice(text.length));
  if (near.length === 1 && (exact.length || (takesPart && startsWithWords(fold(labelOf(near[0]!))))))
    return near[0]!;
  const list = (some: T[]): string =>
    JSON.stringify(some.slice(0, LISTED).map(nameOf)) + (some.length > LISTED ? ' and more' : '');
  if (near.length > 1) return `Several options match ${JSON.stringify(wanted)}. Give one of ${list(near)}.`;
  const others = near.length ? near : options;
  return `${JSON.stringify(wanted)} is not an option.${others.length ? ` Allowed: ${list(others)}.` : ''}`;
}
