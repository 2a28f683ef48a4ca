import { ToolError } from '../../../runtime/src/tool-error.js';
import { redactData, type Redactor } from '../page/redaction.js';
import { PAGE_LENGTH } from '../page/regions.js';
import { keepToken } from './csrf.js';
import type { HttpAnswer } from './fetch-answer.js';

const TOKEN_KEY = /[cx]srf|^authenticity_token$|^_token$|verificationtoken/i;

/** Turns an answer that is not HTML into a result. A file is downloaded for the person instead. */
export function dataOf(answer: HttpAnswer, redactor: Redactor): unknown {
  const { body, status, headers } = answer;
  const isFailure = status >= 400;
  if (body instanceof Blob) return isFailure ? undefined : offerDownload(answer, body);
  if (typeof body !== 'string' || !body.trim()) return undefined;
  if (/[/+]json/i.test(headers.get('content-type') ?? '')) {
    try {
      return redactData(parseJson(body, redactor), redactor, isFailure);
    } catch {
      if (!isFailure)
        throw new ToolError(
          'The server answered with broken JSON. The action may have run: check before you repeat it.',
        );
    }
  }
  const whole = redactor.text(body);
  const text = whole.slice(0, PAGE_LENGTH).toWellFormed();
  if (isFailure) return text;
  return whole.length > PAGE_LENGTH ? { text, truncated: true } : { text };
}

/** Parses JSON and takes out any CSRF token, which is stored for the next request and never shown to the agent. */
function parseJson(text: string, redactor: Redactor): unknown {
  return JSON.parse(text, (key, value: unknown, context?: { source?: string }) => {
    // An id past 2^53 would lose its last digits as a number.
    if (typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? ''))
      return context!.source;
    if (typeof value !== 'string' || !TOKEN_KEY.test(key)) return value;
    redactor.add(value);
    if (!/param|header|name/i.test(key)) keepToken(value);
    return undefined;
  });
}

/** Saves a file from the bytes that have arrived, because requesting it again could repeat the action. */
function offerDownload({ headers, url }: HttpAnswer, file: Blob): { downloaded: string } {
  const disposition = headers.get('content-disposition') ?? '';
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const download =
    (encoded && new URLSearchParams(`name=${encoded.replaceAll('+', '%2B')}`).get('name')) ||
    /filename="?([^";]+)/i.exec(disposition)?.[1] ||
    new URL(url).pathname.split('/').pop()!;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return { downloaded: download };
}
