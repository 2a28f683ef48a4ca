// Which addresses the tools of a `<webmcp-site>` may request, and which part of a page they read.
import { nameWords } from '../../../runtime/src/secret-names.js';
import { coversPage } from '../../../runtime/src/typed/pages.js';
import { queryAll } from '../markup/dom.js';
import { readSiteSettings, type SiteSettings } from '../markup/site-settings.js';
import { isSecretParameter, type Redactor } from './redaction.js';
import { shownRegions } from './regions.js';
import { pageText } from './page-text.js';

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
export const withoutFragment = ({ href }: { href: string }): string => href.split('#')[0]!;

export function noteLinks(page: Document): void {
  for (const link of queryAll<HTMLAnchorElement>(page, 'a[href]:not([href^="#"],svg *)')) {
    if (!link.matches(ACTING_LINK)) linksSeen.set(withoutFragment(link), false);
    else if (!linksSeen.has(withoutFragment(link))) linksSeen.set(withoutFragment(link), true);
  }
}

export function noteIndexed(url: URL): void {
  indexed.add(withoutFragment(url));
}

function namesAction(name: string, verbs: RegExp[]): boolean {
  const words = nameWords(name);
  return words.split(' ').length <= MOST_WORDS && verbs.some((verb) => verb.test(words));
}

/** Decodes what can be decoded, and never throws. */
export const percentDecoded = (text: string): string =>
  new URLSearchParams(`v=${text.replace(/[&+]/g, encodeURIComponent)}`).get('v')!;

function mayHaveEffect(url: URL): boolean {
  if (indexed.has(withoutFragment(url))) return false;
  const inPath = url.pathname.split('/').some((segment) => {
    // A static file such as `delete.html` describes an action, and cannot take it.
    const verbs = /\.html?$/i.test(segment) ? [SIGN_OUT] : [SIGN_OUT, CHANGE];
    return namesAction(percentDecoded(segment).replace(/\.\w+$|;.*/, ''), verbs);
  });
  const inQuery = [...url.searchParams].some(([name, value]) =>
    namesAction(COMMAND.test(name) ? value : name, [SIGN_OUT, CHANGE]),
  );
  return inPath || inQuery || linksSeen.get(withoutFragment(url)) === true;
}

/** An escaped slash after two dots leaves the folder on servers that decode it first. */
export function isWithinPaths({ pathname }: URL | Location, { paths }: SiteSettings): boolean {
  return !paths || (coversPage(paths, pathname) && !/\.\.[/\\;]/.test(percentDecoded(pathname)));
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
  return mayHaveEffect(url) ? 'may sign out, change something or download a file' : undefined;
}

/** The visible part of a page that agents read. */
export function contentOf(page: Document, { content }: SiteSettings): Element[] {
  const root = page.documentElement;
  if (content) return shownRegions(root, content);
  const main = shownRegions(root, 'main,[role=main]');
  return main.length ? main : shownRegions(root, 'body');
}

/** The offset at which `read_page` goes on after `text` on a page, if it may read that page and finds the text. */
export function offsetAfter(
  text: string,
  page: Document,
  url: URL,
  site: Element,
  redactor: Redactor,
): number | undefined {
  const settings = readSiteSettings(site);
  if (url.hash || objectionTo(url, settings)) return undefined;
  const at = pageText(contentOf(page, settings), redactor, Infinity).indexOf(text);
  return at < 0 ? undefined : at + text.length;
}
