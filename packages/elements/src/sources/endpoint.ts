import { ToolError } from '../../../runtime/src/tool-error.js';
import { invalidFieldsError } from '../form/form-errors.js';
import { keepToken, tokenHeaders } from '../http/csrf.js';
import { endpointRequest } from '../http/endpoint-request.js';
import { fetchAnswer, type Outgoing } from '../http/fetch-answer.js';
import { takeBaseline } from '../outcome/evidence.js';
import type { HtmlCall, Source } from '../outcome/html-call.js';
import { resultOrThrow } from '../outcome/judge.js';
import { judgeAnswer } from '../outcome/judge-answer.js';
import { leadsToSignIn } from '../outcome/sign-in.js';
import { Redactor } from '../page/redaction.js';
import { FINISHED } from '../page/waiting.js';

/** Runs a tool by sending one request to its `src`. */
export const endpoint: Source = (call) => {
  const wantsPage = Boolean(call.selectors.result || call.selectors.success);
  const outgoing = endpointRequest(call.element, call.input, wantsPage);
  if (Array.isArray(outgoing)) throw invalidFieldsError(outgoing, call.tool.inputSchema);
  if (outgoing.url.origin !== location.origin)
    throw new ToolError('The address is not on this site. Nothing ran. Tell the person.');
  const lifetime = new AbortController();
  return {
    run: () => request(call, outgoing, wantsPage, lifetime.signal),
    settle: () => lifetime.abort(FINISHED),
  };
};

async function request(
  { element, selectors }: HtmlCall,
  outgoing: Outgoing,
  wantsPage: boolean,
  signal: AbortSignal,
): Promise<unknown> {
  const { method, url } = outgoing;
  const redactor = new Redactor().learn(document);
  const baseline = takeBaseline(element, { selectors, fields: [] }, redactor);
  const tokens = tokenHeaders(method);
  for (const token of Object.values(tokens)) redactor.add(token);
  const answer = await fetchAnswer({ ...outgoing, headers: { ...outgoing.headers, ...tokens } }, signal);
  keepToken(
    answer.headers.get('x-csrf-token') ?? (answer.body instanceof Document ? answer.body : undefined),
  );
  const exchange = { method, expectsData: !wantsPage, expectsSignIn: leadsToSignIn(method, url) };
  return resultOrThrow(await judgeAnswer(answer, exchange, baseline, redactor, signal));
}
