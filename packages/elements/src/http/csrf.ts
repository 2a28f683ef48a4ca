import { rootOf } from '../live/live-page.js';
import { all, attr, closest } from '../markup/dom.js';
import { TOKEN_META, TOKEN_NAME } from '../outcome/redaction.js';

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
  // Some frameworks bind a token to the form's action.
  for (const field of offered)
    fresh.set(field.name, field.value).set(`${field.name} ${actionOf(field, base).pathname}`, field.value);

  let metaToken = newToken;
  for (const field of new Set([document, rootOf(near)].flatMap(tokenFields))) {
    const action = actionOf(field, document.baseURI);
    if (action.origin !== location.origin) continue;
    const mirrorsMeta = field.value === oldToken;
    const value =
      fresh.get(`${field.name} ${action.pathname}`) || fresh.get(field.name) || (mirrorsMeta && newToken);
    if (value) field.value = value;
    if (value && mirrorsMeta) metaToken ||= value;
  }
  if (meta && metaToken) meta.content = metaToken;
}

function actionOf(field: HTMLInputElement, base: string): URL {
  const form = field.form ?? closest(field, 'form');
  return URL.parse((form && attr(form, 'action')) ?? '', base) ?? new URL(base);
}
