import { ToolError } from '../tool-error.js';

/** A host in the page needs a few tasks to pass a reply on, and a fast navigation can overtake it. */
const REPLY_HEAD_START_MS = 50;

/** Starts a navigation once the reply that is being returned has had time to reach the agent. */
export function afterReply(navigate: () => void): void {
  setTimeout(navigate, REPLY_HEAD_START_MS);
}

/**
 * Resolves the address for `ctx.navigate`. An agent's text can end up in it, so schemes that run script are
 * refused.
 */
export function resolveDestination(url: string | URL): URL {
  const destination = new URL(url, document.baseURI);
  if (/^(javascript|data|vbscript):$/.test(destination.protocol)) {
    throw new ToolError(`The action ran, but the page will not go to a ${destination.protocol} address.`);
  }
  return destination;
}

/** Formats an address for a reply: as a path if it is on this origin, and otherwise in full. */
export function replyUrl(url: URL): string {
  const isLocal = url.origin === location.origin && !url.pathname.startsWith('//');
  return isLocal ? url.pathname + url.search + url.hash : url.href;
}

/** Whether going to an address unloads the page. A fragment of this page and a `mailto:` link do not. */
export function unloadsPage(address: string): boolean {
  const url = new URL(address, location.href);
  const [page, fragment] = url.href.split('#');
  return url.protocol.startsWith('http') && (fragment === undefined || page !== location.href.split('#')[0]);
}
