import { rootOf } from '../live/live-page.js';
import { all, attr } from '../markup/dom.js';
import { TOKEN_META, TOKEN_NAME } from '../outcome/redaction.js';

/** WordPress nonces and ASP.NET view state are good for one form only. */
const FORM_BOUND = /.nonce|viewstate|eventvalidation/i;

export const tokenFields = (root: ParentNode): HTMLInputElement[] =>
  all<HTMLInputElement>(root, 'input[type=hidden]').filter(({ name }) => TOKEN_NAME.test(name));

/** The page's token as a header. Spring names its header in a second `<meta>`. */
export function csrfHeader(): [string, string] | undefined {
  const token = all<HTMLMetaElement>(document, TOKEN_META)[0]?.content;
  return token
    ? [all<HTMLMetaElement>(document, 'meta[name=_csrf_header]')[0]?.content ?? 'X-CSRF-Token', token]
    : undefined;
}

/** Gives the page the tokens of a response, so that the next submission, the person's too, is not refused. */
export function refreshTokens(
  near: Element,
  response: Document | undefined,
  base: string,
  sentToken?: string | null,
): void {
  const [meta] = all<HTMLMetaElement>(document, TOKEN_META);
  const oldToken = meta?.content;
  const offered = response ? tokenFields(response) : [];
  const newToken = sentToken || (response && all<HTMLMetaElement>(response, TOKEN_META)[0]?.content);
  const fresh = new Map<string, string>();
  for (const field of offered) {
    fresh.set(identityOf(field, base), field.value);
    if (!FORM_BOUND.test(field.name)) fresh.set(field.name, field.value);
  }
  // Rails binds a field's token to its form, and takes that of the <meta> for any form.
  if (newToken) fresh.set('authenticity_token', newToken);

  let metaToken = newToken;
  for (const field of new Set([document, rootOf(near)].flatMap(tokenFields))) {
    if (actionOf(field, document.baseURI).origin !== location.origin) continue;
    const mirrorsMeta = field.value === oldToken;
    const value =
      fresh.get(identityOf(field, document.baseURI)) || fresh.get(field.name) || (mirrorsMeta && newToken);
    if (value) field.value = value;
    if (value && mirrorsMeta) metaToken ||= value;
  }
  if (meta && metaToken) meta.content = metaToken;
}

/** Equal for a token field in two renderings of one form. Forms of one action differ in their hidden fields. */
function identityOf(field: HTMLInputElement, base: string): string {
  const hidden = all<HTMLInputElement>(field.form ?? field, 'input[type=hidden]');
  return JSON.stringify([
    field.name,
    actionOf(field, base).pathname,
    hidden.map(({ name, value }) => TOKEN_NAME.test(name) || value),
  ]);
}

function actionOf({ form }: HTMLInputElement, base: string): URL {
  return URL.parse((form && attr(form, 'action')) ?? '', base) ?? new URL(base);
}
