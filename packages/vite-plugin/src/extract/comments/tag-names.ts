export const TOOL_FLAGS: string[] = ['readonly', 'untrusted', 'consequential', 'conditional', 'unlisted'];
export const TOOL_TAGS: string[] = ['tool', 'title', 'confirm', 'timeout', 'pages', ...TOOL_FLAGS];

/** The kind of JSON value that each constraint speaks of. */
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
export const VALUE_TAGS: string[] = [...Object.keys(CONSTRAINTS), 'default', 'examples', 'const', 'not'];

/** Tags of JSDoc and TSDoc that resemble ours, and are no mistake. */
const STANDARD = new Set(['example', 'constant', 'constructs', 'note', 'todo', 'file', 'interface']);

/** What other tools call our tags. */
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

/** The tag among `known` that a misspelt `word` stands for. */
export function nearMiss(word: string, known: string[]): string | undefined {
  if (known.includes(word) || STANDARD.has(word)) return undefined;
  const plain = word.toLowerCase().replace(/[-_]/g, '');
  const synonym = SYNONYMS.get(plain);
  if (synonym) return known.includes(synonym) ? synonym : undefined;
  for (const slips of [0, 1, 2]) {
    const meant = known.find(
      (name) =>
        name.length >= [0, 4, 9][slips]! &&
        (name.length > 5 || name[0] === plain[0]) &&
        isWithin(slips, plain, name.toLowerCase()),
    );
    if (meant) return meant;
  }
  return undefined;
}

export function resemblesToolTag(word: string): boolean {
  return word === 'tool' || nearMiss(word, ['tool']) !== undefined;
}

/** Whether so many added, dropped, changed or swapped letters turn `a` into `b`. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (!slips || Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const rest = (fromA: number, fromB: number): boolean =>
    isWithin(slips - 1, a.slice(at + fromA), b.slice(at + fromB));
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}
