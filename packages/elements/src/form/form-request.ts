import { csrfHeader } from '../http/csrf.js';
import type { Outgoing } from '../http/message.js';
import { attr } from '../markup/dom.js';
import { TOKEN_NAME } from '../outcome/redaction.js';
import { submissionOf } from './submission.js';

/**
 * Takes the form's values now, and returns a function that builds the request that the browser would send.
 * Returns nothing where only the browser can write the body: multipart or plain text in a legacy encoding.
 */
export function formRequest(
  form: HTMLFormElement,
  submitter: HTMLElement | null,
): (() => Promise<Outgoing>) | undefined {
  const { url, method, enctype } = submissionOf(form, submitter);
  const data = new FormData(form, submitter);
  const entries = [...data].map(
    (entry) =>
      entry.map((part) => (part instanceof File ? part.name : part).replace(/\r\n?|\n/g, '\r\n')) as [
        string,
        string,
      ],
  );
  const labels = `${attr(form, 'accept-charset') ?? ''} ${document.characterSet}`.trim();
  const isLegacy = !/^utf-?8/i.test(labels) && entries.flat().some((text) => /[\u0080-\uFFFF]/.test(text));
  const isUrlEncoded = method === 'GET' || enctype.endsWith('urlencoded');
  if (isLegacy && !isUrlEncoded) return undefined;

  return async () => {
    const needsToken = method !== 'GET' && !entries.some(([name]) => TOKEN_NAME.test(name));
    const request = { method, url, token: needsToken ? csrfHeader() : undefined };
    const headers = { accept: 'text/html,*/*;q=0.8' };
    if (!isUrlEncoded && enctype !== 'text/plain') return { ...request, headers, body: data };
    let body = String(new URLSearchParams(entries));
    if (isLegacy) body = (await import('./legacy-encoding.js')).urlEncode(entries, labels);
    else if (!isUrlEncoded) body = entries.map(([name, value]) => `${name}=${value}\r\n`).join('');
    if (method !== 'GET') return { ...request, headers: { ...headers, 'content-type': enctype }, body };
    url.search = body;
    return { ...request, headers };
  };
}
