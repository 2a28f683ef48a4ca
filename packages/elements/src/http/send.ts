import { ToolError } from '../../../runtime/src/tool-error.js';
import { csrfHeader } from './csrf.js';

export interface Outgoing {
  method: string;
  url: URL;
  body?: string | FormData;
  headers: Record<string, string>;
  /** The body holds a CSRF token already, or needs none. */
  hasToken?: boolean;
}

export interface Incoming {
  status: number;
  url: string;
  header(name: string): string | null;
  /** HTML as a document, other text as a string, and the rest as a file. */
  body: Document | string | Blob | null;
}

type Kind = 'document' | 'text' | 'blob';

/** Sends a request to this origin, once. */
export async function send(request: Outgoing, signal: AbortSignal): Promise<Incoming> {
  const token = request.method === 'GET' || request.hasToken ? undefined : csrfHeader();
  try {
    const response = await (token ? sendWithToken(request, token, signal) : sendPlain(request, signal));
    if (new URL(response.url).origin === location.origin) return response;
  } catch {
    signal.throwIfAborted();
  }
  const advice =
    request.method === 'GET'
      ? 'Try again, or tell the person.'
      : 'The action may have run: check before you repeat it.';
  throw new ToolError(`No answer came: the network failed, or the site redirected to another one. ${advice}`);
}

function kindOf(header: Incoming['header']): Kind {
  const type = header('content-type') ?? 'text/plain';
  if (/^\s*attachment/i.test(header('content-disposition') ?? '')) return 'blob';
  return /html/i.test(type) ? 'document' : /^text|json|xml/i.test(type) ? 'text' : 'blob';
}

/** Only XMLHttpRequest parses HTML faithfully under Trusted Types, and in the response's own encoding. */
function sendPlain({ method, url, body, headers }: Outgoing, signal: AbortSignal): Promise<Incoming> {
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
    signal.addEventListener('abort', () => xhr.abort());
    xhr.send(body);
  });
}

/** Only fetch can refuse to follow a redirect to another origin, which would take the header along. */
async function sendWithToken(
  { method, url, body, headers }: Outgoing,
  token: [string, string],
  signal: AbortSignal,
): Promise<Incoming> {
  const response = await fetch(url, {
    method,
    body,
    headers: [...Object.entries(headers), token],
    mode: 'same-origin',
    signal,
  });
  const header = (name: string): string | null => response.headers.get(name);
  const kind = kindOf(header);
  const incoming = { status: response.status, url: response.url, header };
  if (kind === 'blob') return { ...incoming, body: await response.blob() };
  const charset = /charset="?([\w-]+)/i.exec(header('content-type') ?? '')?.[1];
  const text = new TextDecoder(charset ?? (kind === 'text' ? 'utf-8' : document.characterSet)).decode(
    await response.arrayBuffer(),
  );
  if (kind === 'text') return { ...incoming, body: text };
  // DOMParser throws under Trusted Types. An empty sanitizer removes only what could run.
  const { parseHTML } = Document as { parseHTML?(html: string, options: object): Document };
  return {
    ...incoming,
    body: parseHTML?.(text, { sanitizer: {} }) ?? new DOMParser().parseFromString(text, 'text/html'),
  };
}
