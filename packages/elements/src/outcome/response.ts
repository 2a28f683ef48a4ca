import { refreshTokens } from '../http/csrf.js';
import type { Incoming, Outgoing } from '../http/message.js';
import { send } from '../http/send.js';
import { all } from '../markup/dom.js';
import type { Request } from '../sources/source.js';
import type { Redactor } from './redaction.js';
import { outermost } from './regions.js';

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

export const isEmpty = ({ status }: Incoming): boolean => status === 204 || status === 205;

export const isOk = ({ status }: Incoming): boolean => status >= 200 && status < 300;

/** The text of the response's `error-from` matches, and whether the response is a failure for any reason. */
export async function judge(
  response: Incoming,
  { resultFrom, errorFrom }: Request,
  redactor: Redactor,
): Promise<{ errors: string; failed: boolean }> {
  const messages = regionsOf(response, errorFrom).filter(({ textContent }) => textContent.trim());
  const errors = messages.length
    ? (await import('./page-error.js')).errorText(messages, response.url, redactor)
    : '';
  const lacksResult =
    resultFrom &&
    !isEmpty(response) &&
    !(response.body instanceof Blob) &&
    !regionsOf(response, resultFrom).length;
  return { errors, failed: Boolean(!isOk(response) || errors || lacksResult) };
}
