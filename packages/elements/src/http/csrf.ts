// An endpoint's request carries the page's CSRF token, in each header that a common framework looks at.
import { queryAll } from '../markup/dom.js';
import { TOKEN_META } from '../page/redaction.js';

/** Each header, with the hidden field and the cookie that may hold its token. */
const CONVENTIONS = [
  { header: 'X-CSRF-Token', field: /^(authenticity_token|_token|_?csrf(_?token)?)$/i },
  // Django, Laravel and Angular renew the token in a cookie, so the cookie wins over the hidden field.
  { header: 'X-CSRFToken', field: /^csrfmiddlewaretoken$/, cookie: 'csrftoken' },
  { header: 'X-XSRF-TOKEN', cookie: 'XSRF-TOKEN' },
  { header: 'RequestVerificationToken', field: /^__RequestVerificationToken$/ },
];

interface WordPressGlobals {
  wpApiSettings?: { nonce?: string };
  wp?: { apiFetch?: { nonceMiddleware?: { nonce?: string } } };
}

const metaContent = (selector: string, page: Document = document): string | undefined =>
  queryAll<HTMLMetaElement>(page, selector)[0]?.content;

function cookieValue(name?: string): string | undefined {
  const pair = document.cookie.split('; ').find((cookie) => cookie.startsWith(`${name}=`));
  return (pair && new URLSearchParams(pair.replaceAll('+', '%2B')).get(name!)) ?? undefined;
}

/** Returns the page's tokens as headers. They are read for each call, because a site may renew them. */
export function tokenHeaders(method: string): Record<string, string> {
  const { wpApiSettings, wp } = window as WordPressGlobals;
  // WordPress treats any request without its nonce as signed out, even a GET.
  const nonce =
    wp?.apiFetch?.nonceMiddleware?.nonce ?? wpApiSettings?.nonce ?? metaContent('meta[name$=wp-nonce i]');
  const headers: Record<string, string | undefined> = { 'X-WP-Nonce': nonce };
  if (method !== 'GET') {
    const hidden = queryAll<HTMLInputElement>(document, 'input[type=hidden]');
    for (const { header, field, cookie } of CONVENTIONS)
      headers[header] = cookieValue(cookie) ?? hidden.find(({ name }) => field?.test(name))?.value;
    const meta = metaContent(TOKEN_META);
    // Spring names its header in a second <meta>.
    if (meta) headers[metaContent('meta[name=_csrf_header]') ?? 'X-CSRF-Token'] = meta;
    headers['X-CSRFToken'] ??= meta;
  }
  return Object.fromEntries(Object.entries(headers).filter(([, token]) => token)) as Record<string, string>;
}

/** Stores a new token from an endpoint in the page's `<meta>`, for the next request. Forms keep their own tokens. */
export function keepToken(token: string | Document | null | undefined): void {
  const [meta] = queryAll<HTMLMetaElement>(document, TOKEN_META);
  const fresh = typeof token === 'string' ? token : token && metaContent(TOKEN_META, token);
  if (meta && fresh) meta.content = fresh;
}
