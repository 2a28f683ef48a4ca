import { ToolError } from '../../../runtime/src/tool-error.js';
import { pause } from '../page/waiting.js';
import { isUnconfirmed, type Verdict } from './judge.js';

const TICK_MS = 16;
/** How long to wait for an idle page to stop changing. The limit is needed because a clock never stops. */
const RESTLESS_MS = 600;

/** What `settle` needs to know about a page that is loading, or that is handling an action. */
export interface Progress {
  /** Returns when the last relevant request ended, 0 if there was none, or undefined while one is in progress. */
  endedAt(): number | undefined;
  /** Whether the page is about to do more, such as run a timer. `idleSince` is when its last request ended. */
  hasMoreToDo(idleSince: number): boolean;
  /** Judges the page as it is now. `isLast` is true for the final judgement. */
  judgeNow(isLast: boolean): Verdict;
  /** How long to keep waiting when there is no evidence, which may still arrive in a way that cannot be watched. */
  patienceMs: number;
}

const isEmpty = (verdict: Verdict): boolean =>
  'result' in verdict && (verdict.result as { text?: string } | undefined)?.text === '';

/** Ranks how much a verdict tells: a failure most, then a result, then an empty result, then `unconfirmed`. */
function weightOf(verdict: Verdict): number {
  if (verdict instanceof ToolError) return isUnconfirmed(verdict) ? 0 : 3;
  return isEmpty(verdict) || verdict.result === undefined ? 1 : 2;
}

/** Picks the later of two verdicts, unless the earlier one tells more, as when a message has faded since. */
export function strongerVerdict(earlier: Verdict | undefined, later: Verdict): Verdict {
  return earlier && weightOf(earlier) > weightOf(later) ? earlier : later;
}

/** Waits until the page's requests have ended and its content has stopped changing, and returns the verdict. */
export async function settle(progress: Progress, signal: AbortSignal): Promise<Verdict> {
  const start = performance.now();
  let [seen, doneAt, roundEnd] = ['', start, 0];
  let best: Verdict | undefined;
  for (;;) {
    await pause(TICK_MS);
    signal.throwIfAborted();
    const [now, endedAt] = [performance.now(), progress.endedAt()];
    // When a request starts or ends, earlier observations are discarded, as they say nothing about its answer.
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
