export const TOOL_FLAGS: string[] = ['readonly', 'untrusted', 'consequential', 'conditional', 'unlisted'];
export const TOOL_TAGS: string[] = ['tool', 'title', 'confirm', 'timeout', 'pages', ...TOOL_FLAGS];

/** Maps each constraint tag to the kind of JSON value that it applies to. */
export const CONSTRAINTS: Record<string, 'number' | 'string' | 'array' | 'object'> = {
  integer: 'number',
  minimum: 'number',
  maximum: 'number',
  exclusiveMinimum: 'number',
  exclusiveMaximum: 'number',
  multipleOf: 'number',
  minLength: 'string',
  maxLength: 'string',
  pattern: 'string',
  format: 'string',
  contentEncoding: 'string',
  contentMediaType: 'string',
  minItems: 'array',
  maxItems: 'array',
  uniqueItems: 'array',
  contains: 'array',
  minContains: 'array',
  maxContains: 'array',
  minProperties: 'object',
  maxProperties: 'object',
  propertyNames: 'object',
  dependentRequired: 'object',
};
/** A value tag describes a parameter or a property, where a tool tag describes the whole tool. */
export const VALUE_TAGS: string[] = [...Object.keys(CONSTRAINTS), 'default', 'examples', 'const', 'not'];

/** These tags of JSDoc and TSDoc look like misspellings of ours, but are not. */
const STANDARD_TAGS = new Set(['example', 'constant', 'constructs', 'note', 'todo', 'file', 'interface']);

/** Maps the names that other tools use to our tags, so that an error can suggest the right one. */
const SYNONYMS = new Map([
  ['min', 'minimum'],
  ['max', 'maximum'],
  ['int', 'integer'],
  ['astype', 'integer'],
  ['tjstype', 'integer'],
  ['regex', 'pattern'],
  ['regexp', 'pattern'],
  ['minlen', 'minLength'],
  ['maxlen', 'maxLength'],
  ['unique', 'uniqueItems'],
  ['confirmation', 'confirm'],
  ['destructive', 'consequential'],
  ['readonlyhint', 'readonly'],
  ['consequentialhint', 'consequential'],
  ['untrustedcontenthint', 'untrusted'],
]);

/** Returns the tag in `known` that a misspelt `word` was meant to be. A longer tag may have more typos. */
export function intendedTag(word: string, known: string[]): string | undefined {
  if (known.includes(word) || STANDARD_TAGS.has(word)) return undefined;
  const plain = word.toLowerCase().replace(/[-_]/g, '');
  const synonym = SYNONYMS.get(plain);
  if (synonym) return known.includes(synonym) ? synonym : undefined;
  for (const edits of [0, 1, 2]) {
    const meant = known.find(
      (name) =>
        name.length >= [0, 4, 9][edits]! &&
        (name.length > 5 || name[0] === plain[0]) &&
        isWithinEdits(edits, plain, name.toLowerCase()),
    );
    if (meant) return meant;
  }
  return undefined;
}

export function resemblesToolTag(word: string): boolean {
  return word === 'tool' || intendedTag(word, ['tool']) !== undefined;
}

/** Whether `a` becomes `b` with at most `edits` added, dropped, changed or swapped letters. */
function isWithinEdits(edits: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (!edits || Math.abs(a.length - b.length) > edits) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const rest = (fromA: number, fromB: number): boolean =>
    isWithinEdits(edits - 1, a.slice(at + fromA), b.slice(at + fromB));
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}
