import type { CheckedTool, Report, Subject } from './subject.js';
import { FILLER, stem } from './words.js';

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

const DIRECTIONS = new Set(['to', 'from', 'on', 'in']);

/** Equal for wordings that mean the same. Order counts only beside a direction: "euros to won". */
function meaningOf(words: string[], keepNumber: boolean): string {
  const kept = words
    .filter((word) => DIRECTIONS.has(word) || !FILLER.has(stem(word)))
    .map((word) => SYNONYMS.get(stem(word)) ?? (keepNumber ? word : stem(word)));
  return (kept.includes('to') || kept.includes('from') ? kept : kept.sort()).join(' ');
}

function sharePage({ pages }: CheckedTool, other: CheckedTool): boolean {
  if (!pages || !other.pages) return true;
  const own = new Set(pages);
  return other.pages.some((page) => own.has(page));
}

/** Each tool is compared through a table of meanings, so that the work grows with the number of tools. */
export function similarityRule(): (subject: Subject, report: Report) => void {
  const earlier = new Map<string, CheckedTool[]>();
  return ({ tool, nameWords, descriptionWords }, report) => {
    // get_order and get_orders differ, and so do get_cart and get_cart_items.
    const meanings = {
      name: meaningOf(
        nameWords.map((word) => word.replace(/^item/, 'entry')),
        true,
      ),
      description: meaningOf(descriptionWords, false),
    };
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
