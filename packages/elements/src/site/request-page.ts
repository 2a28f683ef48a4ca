// Turns an agent's link into a page that may be read or opened, or into an error that says why not.
import { replyUrl } from '../../../runtime/src/call/navigation.js';
import { ToolError } from '../../../runtime/src/tool-error.js';
import { ACCEPT_PAGE, kindOf } from '../http/fetch-answer.js';
import type { SiteSettings } from '../markup/site-settings.js';
import { leadsToSignIn } from '../outcome/sign-in.js';
import { Redactor } from '../page/redaction.js';
import { noteLinks, objectionTo, percentDecoded, withoutFragment } from '../page/site-rules.js';
import { invalidArgument } from './site-call.js';

/** The page that was read last. Results shorten its links to bare fragments, which are later resolved against it. */
let lastRead: { page: string; ids: Set<string> } | undefined;

export function noteRead(url: URL, ids: Iterable<string>): void {
  lastRead = { page: withoutFragment(url), ids: new Set(ids) };
}

export const isHere = (url: URL): boolean => withoutFragment(url) === withoutFragment(location);

/** Formats an address for a result, without its secrets. */
export const shownAddress = (url: URL): string => replyUrl(new URL(new Redactor().url(url)));

export function resolveLink(given: string): URL {
  const link = given.trim();
  const isOnLastRead = link.startsWith('#') && lastRead?.ids.has(percentDecoded(link.slice(1)));
  const url = URL.parse(link, isOnLastRead ? lastRead!.page : location.href);
  if (!url)
    throw invalidArgument('url', 'This is not an address. Give a link from a result, such as "/about/".');
  return url;
}

export function assertAllowed(url: URL, settings: SiteSettings): void {
  noteLinks(document);
  const objection = objectionTo(url, settings);
  if (objection)
    throw invalidArgument(
      'url',
      `The address ${objection}, so it was not requested. The person can go there.`,
    );
}

/** Throws if a request for `asked` was redirected to a page that may not be read. */
export function assertArrival(asked: URL, arrived: URL, settings: SiteSettings): void {
  if (withoutFragment(arrived) === withoutFragment(asked)) return;
  if (leadsToSignIn('GET', arrived) && !leadsToSignIn('GET', asked))
    throw new ToolError('The site answered with its sign-in page. The person must sign in.');
  const objection = objectionTo(new URL(new Redactor().url(arrived)), settings);
  if (objection) throw new ToolError(`The page leads to an address that ${objection}. Tell the person.`);
}

/** Requests a page, and gives the answer with its body unread. No redirect to another origin is followed. */
export async function requestPage(
  asked: URL,
  settings: SiteSettings,
  signal: AbortSignal,
): Promise<{ url: URL; response: Response }> {
  const response = await fetch(asked, {
    mode: 'same-origin',
    headers: { accept: ACCEPT_PAGE },
    signal,
  }).catch(() => {
    signal.throwIfAborted();
    throw new ToolError(
      'No answer came: the network failed, or the page leads to another site. Tell the person.',
    );
  });
  const { status, headers } = response;
  const url = Object.assign(new URL(response.url), { hash: asked.hash });
  assertArrival(asked, url, settings);
  if (status >= 400) {
    const advice =
      status === 404 || status === 410
        ? 'There is no such page. Use a link from a result.'
        : 'Tell the person.';
    throw new ToolError(`The server answered ${status}. ${advice}`, { code: 'http_error' });
  }
  if (kindOf(headers) !== 'page' || status === 204) {
    const type = headers.get('content-type')?.split(';')[0] ?? 'no type';
    throw new ToolError(`The address gives a file (${type}), not an HTML page. Give the person its link.`);
  }
  return { url, response };
}
