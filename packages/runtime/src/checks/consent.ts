import type { Effect } from './effect-words.js';
import { effectOf } from './effects.js';
import type { ReportFinding, Subject } from './rule.js';

/** `ctx.confirm()` does not show in a descriptor, so a description that says that the tool asks is accepted instead. */
const SAYS_IT_ASKS =
  /(?<!(?:not|never|n't) )\b(?:asks?|prompts?)\b[^.]{0,40}\b(?:confirm|approv|first|before)|\bafter the \w+ (?:confirms|approves|accepts)|(?:확인|승인|동의)[을를]? ?(?:받|요청|거)/i;

const SAYS_IT_ONLY_READS =
  /\b(?:without|does not|doesn't|never) (?:sav|chang|stor|plac|send|modif)|\bnothing is\b/i;

/** Matches view settings, which a read-only tool may change. */
const VIEW_STATE = /\b(?:filters?|sort|view|theme|mode|panel|menu|sidebar|zoom|language|tab|page|map)\b/;

const IN_WORDS: Record<Exclude<Effect, 'reads'>, string> = {
  pays: 'buys or books something',
  sends: 'sends or publishes something',
  deletes: 'deletes something',
  writes: 'changes something',
};

export function checkConsent(subject: Subject, report: ReportFinding): void {
  const { description, annotations, confirm } = subject.tool;
  const effect = effectOf(subject);
  if (!effect || effect === 'reads') return;
  if (annotations?.readOnlyHint) {
    if (SAYS_IT_ONLY_READS.test(description)) return;
    if (effect === 'writes' && VIEW_STATE.test(subject.nameWords.join(' '))) return;
    report(
      'readonly-write',
      `The tool is marked read-only, but looks as if it ${IN_WORDS[effect]}. Agents call read-only tools without asking.`,
      'Remove the read-only mark, or reword the tool if it changes nothing.',
    );
  } else if (
    effect !== 'writes' &&
    !confirm &&
    !annotations?.consequentialHint &&
    !SAYS_IT_ASKS.test(description.normalize('NFC'))
  ) {
    report(
      'missing-consent',
      `The tool looks as if it ${IN_WORDS[effect]}, but does not ask the person first.`,
      'Add a <webmcp-confirm> in HTML, @confirm on a function, or confirm: true in register(). If it asks by itself, say so in its description.',
    );
  }
}
