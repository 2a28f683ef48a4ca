import { unloadsPage } from '../../../runtime/src/call/navigation.js';
import { coversPage, pageKey } from '../../../runtime/src/typed/pages.js';
import { isWithinPaths } from '../page/site-rules.js';
import { hasUnsavedInput } from '../page/unsaved.js';
import { assertAllowed, isHere, requestPage, resolveLink, shownAddress } from './request-page.js';
import type { SiteTool } from './site-call.js';

const USUAL_MANIFEST = '/.well-known/webmcp.json';
/** If the manifest takes longer than this, the page is opened without naming its tools. */
const MANIFEST_MS = 1000;

interface ManifestListing {
  name: string;
  pages: string[];
}

let manifest: Promise<ManifestListing[]> | undefined;

async function fetchManifest(): Promise<ManifestListing[]> {
  const address = document.querySelector<HTMLLinkElement>('link[rel~=webmcp i]')?.href ?? USUAL_MANIFEST;
  const response = await fetch(address, { mode: 'same-origin', signal: AbortSignal.timeout(MANIFEST_MS) });
  return (await response.json()).tools;
}

/** Returns the names of the tools that the manifest lists for a page. */
async function toolsOn({ pathname }: URL, listed: Promise<ManifestListing[]>): Promise<string[]> {
  // The manifest lists single pages, but `coversPage` reads a trailing slash as a whole folder, so they are normalised first.
  const isThere = ({ pages }: ManifestListing): boolean => coversPage(pages.map(pageKey), pathname);
  return [...new Set((await listed).filter(isThere).map(({ name }) => name))];
}

/** `open_page` checks that an address is allowed and answers with a page, and then takes the person there. */
export const prepareOpenPage: SiteTool = async ({ input, call, settings, lifetime }) => {
  let url = resolveLink(input.url as string);
  const leaves = !isHere(url) || unloadsPage(url.href);
  if (leaves || !isWithinPaths(url, settings)) assertAllowed(url, settings);
  (manifest ??= fetchManifest()).catch(() => {});
  if (leaves) ({ url } = await requestPage(url, settings, lifetime));
  const tools = await toolsOn(url, manifest).catch(() => []);
  return {
    reason: leaves && hasUnsavedInput() ? 'unsaved' : undefined,
    run() {
      call.context.navigate(url);
      // The server may have put a token in the address, which the browser needs and the agent does not.
      call.leaving(shownAddress(url));
      return tools.length ? { tools } : undefined;
    },
  };
};
