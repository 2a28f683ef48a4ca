import { ToolError } from '../tool-error.js';

/** Where `ctx.navigate` may go. An agent's text can end up in the address, so it must never run as script. */
export function resolveDestination(url: string | URL): URL {
  const destination = new URL(url, document.baseURI);
  if (/^(javascript|data|vbscript):$/.test(destination.protocol)) {
    throw new ToolError(`The action ran, but the page will not go to a ${destination.protocol} address.`);
  }
  return destination;
}

/** An address as a reply gives it: a path on this origin, else in full. */
export function replyUrl(url: URL): string {
  const isLocal = url.origin === location.origin && !url.pathname.startsWith('//');
  return isLocal ? url.pathname + url.search + url.hash : url.href;
}

/** False for a fragment of this page, and for addresses such as `mailto:` that another program opens. */
export function unloadsPage(address: string): boolean {
  const url = new URL(address, location.href);
  const [page, fragment] = url.href.split('#');
  return url.protocol.startsWith('http') && (fragment === undefined || page !== location.href.split('#')[0]);
}
