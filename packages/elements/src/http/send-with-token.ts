import { type Incoming, kindOf, type Outgoing } from './message.js';

/** Only fetch can refuse to follow a redirect to another origin, which would take the header along. */
export async function sendWithToken(
  { method, url, body, headers, token }: Outgoing,
  signal?: AbortSignal,
): Promise<Incoming> {
  const response = await fetch(url, {
    method,
    body,
    headers: [...Object.entries(headers), token!],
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
