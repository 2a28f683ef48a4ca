import type { Page } from 'playwright-core';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import {
  type AnyManifest,
  manifestMatcher,
  mismatch,
  NOT_A_MANIFEST,
  type OfferedTool,
  parseManifest,
} from '../manifest-match.js';

const FETCH_MS = 10_000;

/**
 * Fetches only from the page's origin, redirects included, so that a page cannot make this program contact
 * other hosts.
 */
async function fetchSameOrigin(page: Page, url: URL, redirectsLeft = 3): Promise<Uint8Array | undefined> {
  if (url.origin !== new URL(page.url()).origin) return undefined;
  const response = await page.request.get(url.href, { maxRedirects: 0, timeout: FETCH_MS });
  const { location } = response.headers();
  const body = response.ok() ? await response.body() : undefined;
  await response.dispose();
  return location && redirectsLeft ? fetchSameOrigin(page, new URL(location, url), redirectsLeft - 1) : body;
}

export interface ServedManifest {
  /** The address that the page links to, if it is on the page's origin. */
  linked?: string;
  isServed: boolean;
  /** Absent if what is served is not a manifest. */
  content?: AnyManifest;
}

/** Fetches the manifest that the page links to, or else the one in the usual place. */
export async function fetchManifest(page: Page, link: string | undefined): Promise<ServedManifest> {
  const here = new URL(page.url());
  const linked = link && URL.canParse(link) && new URL(link).origin === here.origin ? link : undefined;
  let bytes: Uint8Array | undefined;
  for (const address of linked ? [linked] : MANIFEST_FILES.toReversed().map((file) => `/${file}`)) {
    bytes = await fetchSameOrigin(page, new URL(address, here)).catch(() => undefined);
    const content = bytes && parseManifest(bytes);
    if (content) return { linked, isServed: true, content };
  }
  return { linked, isServed: Boolean(bytes) };
}

/** Compares the page's tools with the site's manifest. */
export async function checkServedManifest(
  page: Page,
  link: string | undefined,
  offered: OfferedTool[],
): Promise<Finding[]> {
  const { linked, isServed, content } = await fetchManifest(page, link);
  if (content) return manifestMatcher(content.tools)(new URL(page.url()).pathname, offered);
  if (!linked) return [];
  return [
    isServed
      ? { ...NOT_A_MANIFEST, place: linked }
      : mismatch(`The page links to ${linked}, which is not served.`),
  ];
}
