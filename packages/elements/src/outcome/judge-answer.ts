import { dataOf } from '../http/answer-data.js';
import type { HttpAnswer } from '../http/fetch-answer.js';
import type { Redactor } from '../page/redaction.js';
import { outcomeText } from '../page/regions.js';
import { stageUnscripted } from '../page/stage.js';
import { type Baseline, type Exchange, forNextPage, readPageEvidence } from './evidence.js';
import { judge, type Verdict } from './judge.js';

/**
 * Judges a fetched answer. If it is a page, it is rendered without its scripts in a frame that lasts until `signal`
 * aborts.
 */
export async function judgeAnswer(
  answer: HttpAnswer,
  request: Pick<Exchange, 'method' | 'expectsData' | 'expectsSignIn'>,
  before: Baseline,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Verdict> {
  const { status, url, body, isRedirected } = answer;
  const exchange = { ...request, status, redirectedTo: isRedirected ? url : undefined };
  const baseline = forNextPage(before);
  if (body instanceof Document) {
    const staged = await stageUnscripted(body, url, signal);
    const page = readPageEvidence(staged.documentElement, baseline, redactor);
    // Without `result-from`, the whole page is the result.
    if (!baseline.selectors.result)
      Object.assign(page, { result: outcomeText([staged.body], redactor), messages: [] });
    return judge({ baseline, exchange, page, isUnscripted: true });
  }
  return judge({
    baseline,
    exchange,
    answer: { value: dataOf(answer, redactor), isText: typeof body === 'string' },
  });
}
