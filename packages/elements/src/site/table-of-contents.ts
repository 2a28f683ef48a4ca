import { OUTPUT_BUDGET } from '../page/passages.js';
import { fragmentOf, type Heading } from '../page/sections.js';

function linesOf(headings: Heading[]): string[] {
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  return headings.map(({ level, title, id }) => {
    return '  '.repeat(levels.indexOf(level)) + (id ? `[${title}](${fragmentOf(id)})` : title);
  });
}

/** Lists the headings as links, down to the deepest level that fits the output budget. */
export function tableOfContents(headings: Heading[]): string | undefined {
  if (headings.length < 2) return undefined;
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  // A title alone is not a useful outline, so the next level is included even if it has to be cut short.
  const choices = levels
    .map((deepest) => linesOf(headings.filter(({ level }) => level <= deepest)))
    .filter(({ length }) => length > 1);
  const lines = choices.findLast((choice) => choice.join('\n').length <= OUTPUT_BUDGET) ?? choices[0]!;
  let length = 0;
  const shown = lines.filter((line) => (length += line.length + 1) <= OUTPUT_BUDGET + 1);
  const more = headings.length - shown.length;
  return [...shown, ...(more ? [`(${more} more headings. Use find.)`] : [])].join('\n');
}
