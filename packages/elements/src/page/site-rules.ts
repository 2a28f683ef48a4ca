// Which addresses the tools of a `<webmcp-site>` may request, and which part of a page they read.
import { nameWords } from '../../../runtime/src/secret-names.js';
import { coversPage } from '../../../runtime/src/typed/pages.js';
import { all } from '../markup/dom.js';
import type { SiteSettings } from '../markup/site.js';
import { isSecretParameter } from './redaction.js';
import { shownRegions } from './regions.js';

const SIGN_OUT = /\b(log|sign) ?(out|off)\b|로그아웃/;
const CHANGE =
  /\b(delete|del|destroy|remove|trash|untrash|purge|revoke|unsubscribe|(de)?activate|cancel|(un)?approve|add ?to ?cart)(comment|post|user|item|account|all)?\b|삭제|탈퇴/;
/** A longer name is an article's: `/blog/how-to-delete-a-branch`. */
const MOST_WORDS = 3;
/** Parameters whose value says what the server is to do. */
const COMMAND = /^(_?method|action\d?|act|do|op|cmd|command|mode|task|route|r|controller)$/i;
/** A script gives such a link another method, a question or a file. */
const ACTING_LINK =
  '[download],[data-confirm],[data-turbo-confirm],[hx-post],[hx-put],[hx-patch],[hx-delete],[data-method]:not([data-method=get i]),[data-turbo-method]:not([data-turbo-method=get i])';

/** Whether each link that was seen acts. A plain link to the same address shows that a request does no harm. */
const linksSeen = new Map<string, boolean>();
/** The pages of a search index are static, whatever their names. */
const indexed = new Set<string>();

/** The address without its fragment. */
export const pageOf = ({ href }: { href: string }): string => href.split('#')[0]!;

export function noteLinks(page: Document): void {
  for (const link of all<HTMLAnchorElement>(page, 'a[href]:not([href^="#"],svg *)')) {
    if (!link.matches(ACTING_LINK)) linksSeen.set(pageOf(link), false);
    else if (!linksSeen.has(pageOf(link))) linksSeen.set(pageOf(link), true);
  }
}

export function noteIndexed(url: URL): void {
  indexed.add(pageOf(url));
}

function namesAction(name: string, verbs: RegExp[]): boolean {
  const words = nameWords(name);
  return words.split(' ').length <= MOST_WORDS && verbs.some((verb) => verb.test(words));
}

/** Decodes what can be decoded, and never throws. */
export const decoded = (text: string): string =>
  new URLSearchParams(`v=${text.replace(/[&+]/g, encodeURIComponent)}`).get('v')!;

function acts(url: URL): boolean {
  if (indexed.has(pageOf(url))) return false;
  const inPath = url.pathname.split('/').some((segment) => {
    // A static file such as `delete.html` describes an action, and cannot take it.
    const verbs = /\.html?$/i.test(segment) ? [SIGN_OUT] : [SIGN_OUT, CHANGE];
    return namesAction(decoded(segment).replace(/\.\w+$|;.*/, ''), verbs);
  });
  const inQuery = [...url.searchParams].some(([name, value]) =>
    namesAction(COMMAND.test(name) ? value : name, [SIGN_OUT, CHANGE]),
  );
  return inPath || inQuery || linksSeen.get(pageOf(url)) === true;
}

/** An escaped slash after two dots leaves the folder on servers that decode it first. */
export function isWithinPaths({ pathname }: URL | Location, { paths }: SiteSettings): boolean {
  return !paths || (coversPage(paths, pathname) && !/\.\.[/\\;]/.test(decoded(pathname)));
}

/** Why an address may not be requested, as the end of a sentence about it. */
export function objectionTo(url: URL, settings: SiteSettings): string | undefined {
  if (url.origin !== location.origin || !url.protocol.startsWith('http')) return 'is not on this site';
  if (!isWithinPaths(url, settings))
    return `is outside the pages that the site offers to agents (${settings.paths!.join(' ')})`;
  const parameters = [
    ...url.search.slice(1).split('&'),
    ...url.pathname.split(/[;/]/).filter((part) => part.includes('=')),
  ];
  if (url.username || url.password || parameters.some(isSecretParameter))
    return 'carries a token or a password';
  return acts(url) ? 'may sign out, change something or download a file' : undefined;
}

/** The visible part of a page that agents read. */
export function contentOf(page: Document, { content }: SiteSettings): Element[] {
  const root = page.documentElement;
  if (content) return shownRegions(root, content);
  const main = shownRegions(root, 'main,[role=main]');
  return main.length ? main : shownRegions(root, 'body');
}
