const LISTED = 20;

const fold = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

/**
 * The one option that has this label, whatever its case and spacing, or else why there is none. With
 * `takesPart`, as for the answer to a search, a lone option that starts with those words will do.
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
