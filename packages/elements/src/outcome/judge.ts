import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Issue } from '../../../runtime/src/types.js';
import { type Evidence, type PageEvidence, resultDigests } from './evidence.js';
import { demandsSignIn } from './sign-in.js';

const CHECK_FIRST = 'It may have run: check before you repeat it.';
const LONGEST_SUMMARY = 1000;

/** A call's result, or the error to answer with. */
export type Verdict = { result: unknown } | ToolError;

export const isUnconfirmed = (verdict: Verdict): boolean =>
  verdict instanceof ToolError && verdict.code === 'unconfirmed';

export function resultOrThrow(verdict: Verdict): unknown {
  if (verdict instanceof ToolError) throw verdict;
  return verdict.result;
}

/** Decides how a call went, whatever its source. The first finding that applies is the answer. */
export function judge(evidence: Evidence): Verdict {
  return (
    failedRequest(evidence) ??
    reportedError(evidence) ??
    signInNeeded(evidence) ??
    missingProof(evidence) ??
    nothingHappened(evidence) ??
    refusedInJson(evidence) ??
    droppedAnswer(evidence) ?? { result: resultOf(evidence) }
  );
}

/** Makes the error for a call that may have been sent but whose outcome is unknown. `page` supplies the details. */
export function unconfirmed(cause: string, page?: PageEvidence): ToolError {
  const details = page && {
    title: page.title,
    messages: page.messages,
    text: page.mainText().slice(0, LONGEST_SUMMARY).toWellFormed(),
  };
  const message = `${cause} It may or may not have worked, so do not repeat it blindly: check first, or ask the person.`;
  return new ToolError(message, { code: 'unconfirmed', details });
}

function failedRequest({ exchange, page, answer, script }: Evidence): ToolError | undefined {
  const { status, method } = exchange ?? {};
  if (status === undefined || (status > 0 && status < 400)) return undefined;
  const retry = method === 'GET' ? 'Try again, or tell the person.' : CHECK_FIRST;
  // When a script made the request, the page is not the server's answer, so only its error messages are passed on.
  const said = page?.errors || (script ? page?.messages.join('\n') || script.errorText() : page?.mainText());
  const options = { issues: issuesOf(page), details: answer?.value ?? (said || undefined) };
  if (!status)
    return new ToolError(
      `No answer came: the network failed, or the site sent it elsewhere. ${retry}`,
      options,
    );
  const advice = status < 500 ? 'See details, and fix the input or tell the person.' : retry;
  return new ToolError(`The server answered ${status}. ${advice}`, { ...options, code: 'http_error' });
}

/** Makes the error for a failure that the site itself reported. */
export function siteError(details?: string, issues?: Issue[]): ToolError {
  const message = 'The site reported an error. Fix the input before you call again, or tell the person.';
  return new ToolError(message, { issues, details });
}

function reportedError({ page }: Evidence): ToolError | undefined {
  if (!page?.errors && !page?.issues.length) return undefined;
  return siteError(page.errors || page.messages.join('\n') || undefined, issuesOf(page));
}

const issuesOf = (page?: PageEvidence): Issue[] | undefined =>
  page?.issues.length ? page.issues : undefined;

function signInNeeded(evidence: Evidence): ToolError | undefined {
  if (!demandsSignIn(evidence)) return undefined;
  const { exchange, page } = evidence;
  const place = exchange!.redirectedTo ? ` (${new URL(exchange!.redirectedTo).pathname.split(';')[0]})` : '';
  return new ToolError(
    `The site answered with its sign-in page${place}. The person must sign in. Then check whether the action ran.`,
    { details: page?.messages.join('\n') || undefined },
  );
}

function missingProof({ baseline, exchange, page, answer, isUnscripted }: Evidence): ToolError | undefined {
  const { result, success } = baseline.selectors;
  // A file or an empty answer has no page on which the selectors could match, so its status is enough.
  if (!page)
    return answer?.isText && (result || success) ? unconfirmed('The answer is not a page.') : undefined;
  if (success && !page.success.length)
    return unconfirmed('The page does not show its success message.', page);
  if (result && !page.result) return unconfirmed('The page does not show the result.', page);
  if (result && isUnscripted && !page.result!.text)
    return unconfirmed('The result is empty on a page that had to be read without its scripts.', page);
  const cameBack = exchange && exchange.method !== 'GET' && !exchange.redirectedTo;
  const isSame = page.result && resultDigests(page.result.text)[0] === baseline.result?.[0];
  return cameBack && isSame && !success ? unconfirmed('The result is the same as before.', page) : undefined;
}

function nothingHappened({ exchange, script, page }: Evidence): ToolError | undefined {
  if (!script || exchange) return undefined;
  if (script.changedPage && (!script.threw || page?.success.length)) return undefined;
  if (script.threw && !script.changedPage)
    return new ToolError("The page's script failed, and no request was seen. Tell the person.");
  const cause = script.threw
    ? "The page's script failed part way."
    : 'No request or change on the page was seen.';
  return unconfirmed(cause, page);
}

/** Whether the page's script sent a write, and `success-from` does not show that it worked. */
function isUnprovenWrite({ script, exchange, page }: Evidence): boolean {
  return Boolean(script && exchange) && exchange!.method !== 'GET' && !page?.success.length;
}

function refusedInJson(evidence: Evidence): ToolError | undefined {
  const { exchange, page, script } = evidence;
  // A visible `result-from` is passed on as the result, even when it shows the refusal.
  const isRefused = isUnprovenWrite(evidence) && exchange!.isRefused && !page?.result;
  return isRefused ? siteError(script!.errorText()) : undefined;
}

/** Turbo ignores a page that answers a POST with status 200, although many servers send a form's errors that way. */
function droppedAnswer(evidence: Evidence): ToolError | undefined {
  const { exchange, page, script } = evidence;
  if (!isUnprovenWrite(evidence) || !script!.isBoosted || script!.changedPage) return undefined;
  const wasDropped = exchange!.status === 200 && !exchange!.redirectedTo;
  return wasDropped ? unconfirmed("The page did not show the server's answer.", page) : undefined;
}

function resultOf({ page, answer }: Evidence): unknown {
  if (answer || !page) return answer?.value;
  if (page.linkedData?.length) return page.linkedData;
  return page.messages.length ? { ...page.result, messages: page.messages } : page.result;
}
