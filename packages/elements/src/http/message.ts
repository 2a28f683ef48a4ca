export interface Outgoing {
  method: string;
  url: URL;
  body?: string | FormData;
  headers: Record<string, string>;
  /** A CSRF header, which must not leave this origin. */
  token?: [name: string, value: string];
}

export interface Incoming {
  status: number;
  url: string;
  header(name: string): string | null;
  /** HTML as a document, other text as a string, and the rest as a file. */
  body: Document | string | Blob | null;
}

type Kind = 'document' | 'text' | 'blob';

export function kindOf(header: Incoming['header']): Kind {
  const type = header('content-type') ?? 'text/plain';
  if (/^\s*attachment/i.test(header('content-disposition') ?? '')) return 'blob';
  return /html/i.test(type) ? 'document' : /^text|json|xml/i.test(type) ? 'text' : 'blob';
}
