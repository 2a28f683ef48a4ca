// These rules decide which addresses the tools of a `<webmcp-site>` may request, and which part of a page they read.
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
/** A path segment with more words is taken for an article's name, such as `/blog/how-to-delete-a-branch`. */
const MOST_WORDS = 3;
/** Parameters whose value says what the server is to do. */
const COMMAND = /^(_?method|action\d?|act|do|op|cmd|command|mode|task|route|r|controller)$/i;
/** Matches links that download a file, ask for confirmation, or are sent by a script with another method than GET. */
const ACTING_LINK =
  '[download],[data-confirm],[data-turbo-confirm],[hx-post],[hx-put],[hx-patch],[hx-delete],[data-method]:not([data-method=get i]),[data-turbo-method]:not([data-turbo-method=get i])';

/**
 * For each address seen in a link, whether requesting it may have an effect. One plain link to it shows that it is
 * safe.
 */
const linksSeen = new Map<string, boolean>();
/** Pages in the search index are static files, so they are safe to request whatever their names. */
const indexed = new Set<string>();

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

/** Like `decodeURIComponent`, but it does not throw on a malformed escape. */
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

/**
 * Whether an address is within `paths`. `..%2F` is refused, as it leaves the folder on servers that decode it
 * first.
 */
export function isWithinPaths({ pathname }: URL | Location, { paths }: SiteSettings): boolean {
  return !paths || (coversPage(paths, pathname) && !/\.\.[/\\;]/.test(percentDecoded(pathname)));
}

/** Says why an address may not be requested, as a phrase that completes "The address …". */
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

/** Returns the offset at which `read_page` continues after `text`, if it may read that page and the text is on it. */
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
