import { csrfHeader } from '../http/csrf.js';
import type { Outgoing } from '../http/message.js';
import { attr } from '../markup/dom.js';
import { TOKEN_NAME } from '../outcome/redaction.js';
import { submissionOf } from './submission.js';

type Encode = (text: string) => string;

const utf8: Encode = (text) => new URLSearchParams({ v: text }).toString().slice(2);

/** The encoding that the browser would submit in. */
function charsetOf(form: HTMLFormElement): string {
  const labels = attr(form, 'accept-charset')?.split(/[\s,]+/) ?? [];
  for (const label of [...labels, document.characterSet]) {
    try {
      return new TextDecoder(label).encoding.replace(/^utf-16.*/, 'utf-8');
    } catch {
      // Browsers pass over a label that they do not know.
    }
  }
  return 'utf-8';
}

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
  const charset = charsetOf(form);
  const isLegacy = charset !== 'utf-8' && entries.flat().some((text) => /[\u0080-\uFFFF]/.test(text));
  const isUrlEncoded = method === 'GET' || enctype.endsWith('urlencoded');
  if (isLegacy && !isUrlEncoded) return undefined;

  return async () => {
    const encode = isLegacy ? (await import('./legacy-encoding.js')).encoderFor(charset) : utf8;
    const needsToken = method !== 'GET' && !entries.some(([name]) => TOKEN_NAME.test(name));
    const request = { method, url, token: needsToken ? csrfHeader() : undefined };
    const headers = { accept: 'text/html,*/*;q=0.8' };
    if (!isUrlEncoded && enctype !== 'text/plain') return { ...request, headers, body: data };
    const body = isUrlEncoded
      ? entries
          .map(
            ([name, value]) =>
              `${encode(name)}=${encode(name === '_charset_' && value === 'UTF-8' ? charset.toUpperCase() : value)}`,
          )
          .join('&')
      : entries.map(([name, value]) => `${name}=${value}\r\n`).join('');
    if (method !== 'GET') return { ...request, headers: { ...headers, 'content-type': enctype }, body };
    url.search = body;
    return { ...request, headers };
  };
}
