import { closest, queryAll } from '../markup/dom.js';
import { isVisible } from '../page/visibility.js';
import type { Baseline, Evidence, Exchange, PageEvidence } from './evidence.js';

const SIGN_IN_PATH = /\/((wp-)?log[-_]?[io]n|sign[-_]?in|sessions?\/new)(\.\w+)?\/?$/i;
const SIGN_OUT = /(log|sign)[-_]?(out|off)/i;
const SIGN_IN_WORDS = /\b(log|sign)[ -]?in\b|로그인/i;
const OTHER_PURPOSE = /creat|regist|sign.?up|delet|가입|탈퇴/i;
const EMAIL = '[type=email],[autocomplete~=username],[name*=email i]';
const TYPED =
  'input:not([type=hidden],[type=submit],[type=button],[type=image],[type=checkbox]),select,textarea';

export const passwordFields = (page: Document): Element[] =>
  queryAll(page, 'input[type=password]').filter(isVisible);

/** Whether this request is expected to lead to a sign-in page. */
export function leadsToSignIn(method: string, { pathname, search }: URL): boolean {
  return SIGN_OUT.test(pathname + search) || (method === 'GET' && SIGN_IN_PATH.test(pathname));
}

/** Whether the site answered with a sign-in page that the call did not ask for. */
export function demandsSignIn({ baseline, exchange, page }: Evidence): boolean {
  if (!exchange || exchange.expectsSignIn) return false;
  const { redirectedTo } = exchange;
  // A tool can end at a sign-in form on purpose, as after creating an account. Its `success-from` then points there.
  if (page?.success.some((sign) => closest(sign, 'form')?.querySelector('[type=password]'))) return false;
  if (redirectedTo && SIGN_IN_PATH.test(new URL(redirectedTo).pathname)) return true;
  if (!page || page.success.length) return false;
  return queryAll(page.document, 'form').some((form) => isSignInForm(form, page, exchange, baseline));
}

function isSignInForm(
  form: Element,
  page: PageEvidence,
  { redirectedTo, method, expectsData }: Exchange,
  { hadPassword }: Baseline,
): boolean {
  const fields = queryAll(form, TYPED).filter(isVisible);
  const passwords = fields.filter((field) => field.matches('[type=password]'));
  const words = [page.title, queryAll(page.document, 'h1')[0]?.textContent, form.textContent].join(' ');
  const mentionsSignIn =
    SIGN_IN_WORDS.test(words) ||
    /[?&](next|return|redirect|continue)\w*=/i.test(redirectedTo ?? '') ||
    fields.some((field) => field.matches('[autocomplete~=username]'));
  if (!passwords.length) {
    const asksOnlyForEmail = fields.length === 1 && fields[0]!.matches(EMAIL);
    // A lone email field may be for a newsletter, so it needs more evidence.
    return Boolean(redirectedTo && asksOnlyForEmail && (mentionsSignIn || expectsData));
  }
  const setsPassword = passwords.length > 1 || passwords[0]!.matches('[autocomplete~=new-password]');
  // If the page before the call had a password field too, the site shows a sign-in box on every page.
  if (setsPassword || hadPassword) return false;
  const looksLikeSignIn =
    mentionsSignIn || ((fields.length === 2 || !page.result) && !OTHER_PURPOSE.test(form.textContent));
  return looksLikeSignIn && (Boolean(redirectedTo) || method !== 'GET' || !page.result);
}
