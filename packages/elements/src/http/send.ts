import { ToolError } from '../../../runtime/src/tool-error.js';
import { type Incoming, kindOf, type Outgoing } from './message.js';

/** Sends a request to this origin, once. */
export async function send(request: Outgoing, signal?: AbortSignal): Promise<Incoming> {
  try {
    const response = await (request.token ? (await import('./send-with-token.js')).sendWithToken : sendPlain)(
      request,
      signal,
    );
    if (new URL(response.url).origin === location.origin) return response;
  } catch {
    signal?.throwIfAborted();
  }
  const advice =
    request.method === 'GET'
      ? 'Try again, or tell the person.'
      : 'The action may have run: check before you repeat it.';
  throw new ToolError(`No answer came: the network failed, or the site redirected to another one. ${advice}`);
}

/** Only XMLHttpRequest parses HTML faithfully under Trusted Types, and in the response's own encoding. */
function sendPlain({ method, url, body, headers }: Outgoing, signal?: AbortSignal): Promise<Incoming> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    const header = (name: string): string | null => xhr.getResponseHeader(name);
    xhr.open(method, url);
    for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
    xhr.onreadystatechange = () => {
      if (xhr.readyState === xhr.HEADERS_RECEIVED) xhr.responseType = kindOf(header);
    };
    xhr.onload = () => resolve({ status: xhr.status, url: xhr.responseURL, header, body: xhr.response });
    xhr.onloadend = reject;
    signal?.addEventListener('abort', () => xhr.abort());
    xhr.send(body);
  });
}
