import { ToolError } from '../../../runtime/src/tool-error.js';
import { refreshTokens } from '../http/csrf.js';
import type { Incoming, Outgoing } from '../http/message.js';
import { send } from '../http/send.js';
import { all } from '../markup/dom.js';
import type { Request } from '../sources/source.js';
import type { Redactor } from './redaction.js';
import { liveRegions, outcomeText, outermost, pageError, responseText } from './regions.js';
import { showErrors, showNote, swapIn } from './show.js';

/** Sends a request, and learns and takes over the tokens of its response. */
export async function exchange(
  element: Element,
  outgoing: Outgoing,
  redactor: Redactor,
  signal?: AbortSignal,
): Promise<Incoming> {
  const response = await send(outgoing, signal);
  const page = response.body instanceof Document ? response.body : undefined;
  refreshTokens(element, page, response.url, response.header('x-csrf-token'));
  redactor.learn(document, page ?? document);
  return response;
}

export function regionsOf({ body }: Incoming, selector?: string): Element[] {
  return selector && body instanceof Document ? outermost(all(body, selector)) : [];
}

/** What a response says as a whole. */
export function wholeText(response: Incoming, redactor: Redactor): string {
  if (typeof response.body === 'string') return redactor.text(response.body).slice(0, 4000);
  const main = regionsOf(response, 'main');
  return responseText(main.length ? main : regionsOf(response, 'body'), response.url, redactor).text;
}

/** The failure that a response stands for, if any. `errors` is the text of its `error-from` matches. */
export function failureOf(
  response: Incoming,
  resultFrom: string | undefined,
  errors: string,
  redactor: Redactor,
): ToolError | undefined {
  const { status, body, url } = response;
  if (status < 200 || status > 299) {
    const advice =
      status < 500
        ? 'See details, and mend the input or tell the person.'
        : 'The action may have run: check before you repeat it.';
    return new ToolError(`The server answered ${status}. ${advice}`, {
      code: 'http_error',
      details: errors || wholeText(response, redactor) || undefined,
    });
  }
  if (errors) return pageError(errors);
  if (!resultFrom || isEmpty(response) || body instanceof Blob || regionsOf(response, resultFrom).length)
    return undefined;
  return new ToolError(
    `The site answered with another page (${redactor.text(new URL(url).pathname)}), perhaps to log in. The action may have run: ask the person to check.`,
    { details: wholeText(response, redactor) || undefined },
  );
}

export const isEmpty = ({ status }: Incoming): boolean => status === 204 || status === 205;

export interface Errand {
  outgoing: Outgoing;
  /** The form or link. What has no place in the page is shown after it. */
  source: Element;
  /** The person pressed the button, so they must see a failure of any kind. */
  isPersons?: boolean;
  onSuccess?(response: Document): void;
}

/** Does what a submit or a click would, without leaving: the agent reads the region, and the person sees it. */
export async function sendInBackground(
  request: Request,
  errand: Errand,
  redactor: Redactor,
): Promise<unknown> {
  const { element, resultFrom, errorFrom, call } = request;
  const { outgoing, source } = errand;
  const fail = (error: ToolError, isShown = false): never => {
    if (errand.isPersons && !isShown) showNote(source, String(error.details ?? error.message));
    throw error;
  };
  showNote(source);
  // The agent cannot call off what the person submitted.
  const response = await exchange(
    element,
    outgoing,
    redactor,
    errand.isPersons ? undefined : call.signal,
  ).catch(fail);
  const errorRegions = regionsOf(response, errorFrom);
  const errors = responseText(errorRegions, response.url, redactor).text;
  const failure = failureOf(response, resultFrom, errors, redactor);
  showErrors(source, liveRegions(element, errorFrom), errors ? errorRegions : [], response.url);
  if (failure) fail(failure, Boolean(errors));
  if (isEmpty(response)) return undefined;
  if (response.body instanceof Blob)
    return (await import('./download.js')).offerDownload(response, response.body);

  errand.onSuccess?.(response.body as Document);
  const [shown, fresh] = [liveRegions(element, resultFrom), regionsOf(response, resultFrom)];
  // Loading the POST's own address would repeat it, and loading this page again would lose a flash message.
  const canRevisit =
    outgoing.method === 'GET' ||
    ![outgoing.url, location].some(({ href }) => href.split('#')[0] === response.url);
  if (shown.length || !canRevisit) {
    const text = responseText(fresh, response.url, redactor);
    const placed = swapIn(source, shown, fresh, response.url);
    // The page's own rules may hide more where the region now stands, or hide all of it, as in a closed drawer.
    const inPlace = outcomeText(placed, redactor);
    return inPlace.text ? inPlace : text;
  }
  // The outcome is another page, so the person goes there.
  if (call.signal.aborted) return location.assign(response.url);
  call.context.navigate(response.url);
  call.leaving(redactor.url(response.url));
  return responseText(fresh, response.url, redactor);
}
