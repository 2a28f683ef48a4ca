import { ToolError } from '../../../runtime/src/tool-error.js';
import { refuseInput } from '../form/refuse-input.js';
import { csrfHeader, refreshTokens, tokenFields } from '../http/csrf.js';
import { endpointRequest } from '../http/endpoint-request.js';
import type { Incoming, Outgoing } from '../http/message.js';
import { failureOf } from '../outcome/failure.js';
import { exchange, isEmpty, judge, regionsOf } from '../outcome/response.js';
import { redactData } from '../outcome/redact-data.js';
import { Redactor } from '../outcome/redaction.js';
import { liveRegions, responseText } from '../outcome/regions.js';
import { offerDownload } from '../outcome/download.js';
import { swapIn } from '../outcome/show.js';
import type { Request, Source } from './source.js';

const TOKEN_KEY = /[cx]srf|^authenticity_token$|^_token$|verificationtoken/i;

/** An address on this origin, which is requested. */
export const prepare: Source = (request) => {
  const outgoing = endpointRequest(request.element, request.input);
  if (Array.isArray(outgoing)) throw refuseInput(outgoing, request.tool.inputSchema);
  if (outgoing.url.origin !== location.origin)
    throw new ToolError('The address is not on this site. Nothing ran. Tell the person.');
  return { ask: outgoing.method !== 'GET' && !request.autosubmit, run: () => run(request, outgoing) };
};

async function run(request: Request, outgoing: Outgoing): Promise<unknown> {
  const { element, resultFrom } = request;
  const redactor = new Redactor().learn(document);
  // Read only now, as it may have rotated while the dialog was open.
  if (outgoing.method !== 'GET') outgoing.token = csrfHeader() ?? fieldToken();
  const response = await exchange(element, outgoing, redactor, request.call.signal);
  const { body, url } = response;
  const data = readJson(response, element, redactor);
  const { errors, failed } = await judge(response, request, redactor);
  if (failed)
    throw Object.assign(failureOf(response, errors, redactor), data !== undefined && { details: data });
  if (data !== undefined || isEmpty(response) || !body) return data;
  if (body instanceof Blob) return offerDownload(response, body);
  if (typeof body === 'string') {
    const text = redactor.text(body);
    return text.length > 4000 ? { text: text.slice(0, 4000).toWellFormed(), truncated: true } : { text };
  }
  if (!resultFrom && url !== outgoing.url.href && regionsOf(response, 'input[type=password]').length)
    throw new ToolError(
      'The site answered with its login page. Ask the person to log in, then check whether the action ran.',
    );
  const regions = regionsOf(response, resultFrom ?? 'body');
  const result = responseText(regions, url, redactor);
  // What a write changed is shown where the page has the same region.
  const shown = outgoing.method === 'GET' ? [] : liveRegions(element, resultFrom);
  if (shown.length) swapIn(element, shown, regions, url);
  return result;
}

/** Django and ASP.NET pages keep their token in a hidden field, and take it in a header of their own. */
function fieldToken(): Outgoing['token'] {
  const field = tokenFields(document).find(({ name }) => TOKEN_KEY.test(name));
  const headers: Record<string, string> = {
    csrfmiddlewaretoken: 'X-CSRFToken',
    __RequestVerificationToken: 'RequestVerificationToken',
  };
  return field && [headers[field.name] ?? 'X-CSRF-Token', field.value];
}

/** The response's JSON, if it is JSON. A token in it goes to the page and not to the agent. */
function readJson({ body, header, url, status }: Incoming, element: Element, redactor: Redactor): unknown {
  if (typeof body !== 'string' || !body.trim() || !/json/i.test(header('content-type') ?? ''))
    return undefined;
  const revive = (key: string, value: unknown, context?: { source?: string }): unknown => {
    // An id past 2^53 would lose its last digits as a number.
    if (typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? ''))
      return context!.source;
    if (typeof value !== 'string' || !TOKEN_KEY.test(key)) return value;
    redactor.add(value);
    if (!/param|header|name/i.test(key)) refreshTokens(element, undefined, url, value);
    return undefined;
  };
  try {
    return redactData(JSON.parse(body, revive), redactor);
  } catch {
    if (status >= 300) return undefined;
    throw new ToolError(
      'The server answered with broken JSON. The action may have run: check before you repeat it.',
    );
  }
}
