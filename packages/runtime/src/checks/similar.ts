import type { CheckedTool, ReportFinding, Subject } from './rule.js';
import { FILLER, stem, stemSet } from './words.js';

const SYNONYMS = new Map(
  [
    'search find lookup query',
    'get fetch retrieve read view show',
    'delete remove',
    'create new',
    'update edit modify change',
  ]
    .map((group) => group.split(' ').map(stem))
    .flatMap((group) => group.map((word) => [word, group[0]!] as const)),
);

const PADDING = stemSet('quickly simply easily just available current currently');

/**
 * Reduces words to a key that is equal for synonyms. Their order counts only with "to" or "from", as in "euros to
 * won".
 */
function meaningOf(words: string[], isName: boolean): string {
  // Filler is dropped only from descriptions. Names keep every word and plural: get_order is not get_orders.
  const counts = (word: string): boolean =>
    word === 'to' || word === 'from' || !(FILLER.has(word) || PADDING.has(word));
  const kept = isName
    ? words.map((word) => SYNONYMS.get(stem(word)) ?? word)
    : words
        .map(stem)
        .filter(counts)
        .map((word) => SYNONYMS.get(word) ?? word);
  return (kept.includes('to') || kept.includes('from') ? kept : kept.sort()).join(' ');
}

function sharePage({ pages }: CheckedTool, other: CheckedTool): boolean {
  if (!pages || !other.pages) return true;
  const own = new Set(pages);
  return other.pages.some((page) => own.has(page));
}

/** Makes the rule that finds similar tools. It looks each tool up by its meaning, to avoid comparing every pair. */
export function similarityRule(): (subject: Subject, report: ReportFinding) => void {
  const earlier = new Map<string, CheckedTool[]>();
  return ({ tool, nameWords, descriptionWords }, report) => {
    const meanings = { name: meaningOf(nameWords, true), description: meaningOf(descriptionWords, false) };
    let twin: [CheckedTool, string] | undefined;
    for (const [part, meaning] of Object.entries(meanings)) {
      if (!meaning) continue;
      const alike = earlier.get(`${part} ${meaning}`) ?? [];
      const other = alike.find((candidate) => candidate.name !== tool.name && sharePage(tool, candidate));
      if (other) twin = [other, part];
      alike.push(tool);
      earlier.set(`${part} ${meaning}`, alike);
    }
    if (!twin) return;
    report(
      'similar-tools',
      `The tool is hard to tell from "${twin[0].name}": their ${twin[1]}s say the same.`,
      'Merge the two, or say in their names and descriptions when to use which.',
    );
  };
}
