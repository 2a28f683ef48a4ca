import { reveal } from '../ui/reveal.js';
import { element, inBlocks } from './element.js';
import type { DialogStrings } from './strings.js';

/** How many words of unchanged text stand on each side of a change. */
const CONTEXT_WORDS = 4;

/** How many items two lists share at their start, and then at their end. */
function sharedEnds(a: string[], b: string[]): [start: number, end: number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

/** Each passage that differs, as it was and as it will be. Sentences that both texts have lie between them. */
function changedPassages(previous: string, next: string): [string, string][] {
  const [old, fresh] = [previous, next].map((text) => text.split(/(?<=\n|[.!?。>]\s)/)) as [
    string[],
    string[],
  ];
  const places = new Map<string, number[]>();
  for (let at = old.length; at--;) if (!places.get(old[at]!)?.push(at)) places.set(old[at]!, [at]);
  const passages: [string, string][] = [];
  let [from, added] = [0, ''];
  for (const sentence of fresh) {
    const candidates = places.get(sentence) ?? [];
    while (candidates.at(-1)! < from) candidates.pop();
    // A blank line is everywhere, so it is matched only where it stands.
    const at = sentence.trim() || candidates.at(-1) === from ? candidates.pop() : undefined;
    if (at === undefined) added += sentence;
    else {
      passages.push([old.slice(from, at).join(''), added]);
      [from, added] = [at + 1, ''];
    }
  }
  return [...passages, [old.slice(from).join(''), added] as [string, string]].filter(
    ([was, is]) => was !== is,
  );
}

/** What differs between two long texts, which a person could not find by reading the new one. */
export function changesView(previous: string, next: string, strings: DialogStrings): Node | undefined {
  const passages = changedPassages(previous, next).map((pair) => {
    const [was, is] = pair.map((text) => text.split(/(?<=\s)/)) as [string[], string[]];
    const [start, end] = sharedEnds(was, is);
    // `reveal` marks spaces at either end of a text. The bars around the excerpt keep it from marking these.
    const shown = (words: string[], from: number, to: number): (Node | string)[] =>
      inBlocks(reveal(`|${words.slice(Math.max(from, 0), to).join('')}|`).slice(1, -1));
    return element(
      'div',
      {},
      '…',
      shown(is, start - CONTEXT_WORDS, start),
      element('del', {}, shown(was, start, was.length - end)),
      element('ins', {}, shown(is, start, is.length - end)),
      shown(is, is.length - end, is.length - end + CONTEXT_WORDS),
    );
  });
  if (!passages.length) return undefined;
  const box = element('div', { class: 'value' }, passages);
  return element('div', { class: 'changes' }, element('small', {}, strings.changes), box);
}
