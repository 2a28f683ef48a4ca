import { MAX_BYTES } from '../../../runtime/src/call/limits.js';
import { ToolError } from '../../../runtime/src/tool-error.js';
import { parseHtml } from '../markup/same-text.js';

/** The size limits of an answer, in megabytes. Text has the lowest because all of it becomes the result. */
export const LIMITS: Record<'text' | 'page' | 'file', number> = { text: 1, page: 10, file: 100 };

export const ACCEPT_PAGE = 'text/html,*/*;q=0.8';

export interface Outgoing {
  method: string;
  url: URL;
  body?: string;
  headers: Record<string, string>;
}

export interface HttpAnswer {
  /** The HTTP status, or 0 if no answer came. */
  status: number;
  url: string;
  isRedirected?: boolean;
  headers: Headers;
  /** HTML is a document, JSON and plain text are strings, and anything else is a blob. An empty body is left out. */
  body?: Document | string | Blob;
}

export function kindOf(headers: Headers): keyof typeof LIMITS {
  const type = headers.get('content-type')?.split(';')[0]!.trim() ?? 'text/plain';
  if (/^\s*attachment/i.test(headers.get('content-disposition') ?? '')) return 'file';
  if (/[/+]x?html/i.test(type)) return 'page';
  return /^text\/(plain|markdown)$|[/+](x-nd)?(json|xml)$|event-stream/i.test(type) ? 'text' : 'file';
}

/** Sends one request. A redirect to another origin fails, because following it would leak the CSRF header. */
export async function fetchAnswer({ url, ...init }: Outgoing, signal: AbortSignal): Promise<HttpAnswer> {
  try {
    const response = await fetch(url, { ...init, mode: 'same-origin', signal });
    const { status, headers, redirected } = response;
    const bytes = await readWithin(response, LIMITS[kindOf(headers)]);
    const body = bytes.size ? await decode(bytes, headers) : undefined;
    return { status, headers, body, url: response.url, isRedirected: redirected };
  } catch (error) {
    if (error instanceof ToolError || signal.aborted) throw error;
    return { status: 0, url: url.href, headers: new Headers() };
  }
}

export async function readWithin({ body }: Response, megabytes: number): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    if ((size += chunk.length) <= megabytes * MAX_BYTES) return void chunks.push(chunk);
    const message = `The request was sent, but its answer is larger than ${megabytes} MB. Ask for less, if the tool only reads.`;
    throw new ToolError(message, { code: 'too_large' });
  };
  await body?.pipeTo(new WritableStream({ write }));
  return new Blob(chunks);
}

export async function decode(bytes: Blob, headers: Headers): Promise<HttpAnswer['body']> {
  const [kind, type] = [kindOf(headers), headers.get('content-type') ?? ''];
  if (kind === 'file') return new Blob([bytes], { type });
  const charset =
    /charset="?([\w-]+)/i.exec(type)?.[1] ?? (kind === 'text' ? 'utf-8' : document.characterSet);
  const text = new TextDecoder(charset).decode(await bytes.arrayBuffer());
  return kind === 'text' ? text : parseHtml(text);
}
