import { ToolError } from '../../../runtime/src/tool-error.js';
import { pause } from '../page/waiting.js';
import { isUnconfirmed, type Verdict } from './judge.js';

const TICK_MS = 16;
/** How long a page may go on changing once its work is done. A clock never stops. */
const RESTLESS_MS = 600;

/** A page at work, as `settle` needs to see it. */
export interface Progress {
  /** When the last request that matters ended, 0 if there was none, or undefined while one is under way. */
  endedAt(): number | undefined;
  /** Whether the page has more to do soon, such as a timer, given that it has been idle since this time. */
  hasMoreToDo(idleSince: number): boolean;
  /** The verdict on the page as it is now. `isLast` says that there will be no other. */
  judgeNow(isLast: boolean): Verdict;
  /** How long to wait for evidence when there is none. It may come by a way that cannot be watched. */
  patienceMs: number;
}

const isEmpty = (verdict: Verdict): boolean =>
  'result' in verdict && (verdict.result as { text?: string } | undefined)?.text === '';

/** A failure says more than a result, a result more than an empty one, and any of them more than no evidence. */
function weightOf(verdict: Verdict): number {
  if (verdict instanceof ToolError) return isUnconfirmed(verdict) ? 0 : 3;
  return isEmpty(verdict) || verdict.result === undefined ? 1 : 2;
}

/** The later of two verdicts on one page, unless the earlier saw a message that has faded since. */
export function strongerVerdict(earlier: Verdict | undefined, later: Verdict): Verdict {
  return earlier && weightOf(earlier) > weightOf(later) ? earlier : later;
}

/** Waits for the page's requests to end and for what it shows to stand still, and gives the verdict on that. */
export async function settle(progress: Progress, signal: AbortSignal): Promise<Verdict> {
  const start = performance.now();
  let [seen, doneAt, roundEnd] = ['', start, 0];
  let best: Verdict | undefined;
  for (;;) {
    await pause(TICK_MS);
    signal.throwIfAborted();
    const [now, endedAt] = [performance.now(), progress.endedAt()];
    // What the page showed before an answer came says nothing of that answer.
    if (endedAt !== roundEnd) [seen, best, doneAt, roundEnd] = ['', undefined, now, endedAt ?? 0];
    if (endedAt === undefined) continue;

    const idleSince = Math.max(start, endedAt);
    const verdict = progress.judgeNow(false);
    const state = JSON.stringify(verdict instanceof ToolError ? [verdict.message, verdict.issues] : verdict);
    const isStill = state === seen;
    seen = state;
    if (isStill) best = strongerVerdict(best, verdict);
    if (progress.hasMoreToDo(idleSince)) doneAt = now;
    else if (isStill || now > doneAt + RESTLESS_MS) {
      const final = strongerVerdict(best, verdict);
      const lacksEvidence = isUnconfirmed(final) || isEmpty(final);
      if (!lacksEvidence || now > idleSince + progress.patienceMs)
        return strongerVerdict(best, progress.judgeNow(true));
    }
  }
}
