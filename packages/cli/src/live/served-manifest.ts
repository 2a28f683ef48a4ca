import type { Page } from 'playwright-core';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { MANIFEST_FILES } from '../../../vite-plugin/src/manifest/manifest.js';
import {
  manifestMatcher,
  mismatch,
  NOT_A_MANIFEST,
  type OfferedTool,
  parseManifest,
} from '../manifest-match.js';

const FETCH_MS = 10_000;

/** A page's link must not make this program fetch from anywhere else, so redirects stay on its origin too. */
async function fetchWithin(page: Page, url: URL, redirects = 3): Promise<Uint8Array | undefined> {
  if (url.origin !== new URL(page.url()).origin) return undefined;
  const response = await page.request.get(url.href, { maxRedirects: 0, timeout: FETCH_MS });
  const { location } = response.headers();
  if (location && redirects) return fetchWithin(page, new URL(location, url), redirects - 1);
  return response.ok() ? response.body() : undefined;
}

/** Compares the page's tools with the manifest that it links to, or else with the one in the usual place. */
export async function checkServedManifest(
  page: Page,
  link: string | undefined,
  offered: OfferedTool[],
): Promise<Finding[]> {
  const here = new URL(page.url());
  const linked = link && URL.canParse(link) && new URL(link).origin === here.origin ? link : undefined;
  for (const address of linked ? [linked] : MANIFEST_FILES.toReversed().map((file) => `/${file}`)) {
    const bytes = await fetchWithin(page, new URL(address, here)).catch(() => undefined);
    const manifest = bytes && parseManifest(bytes);
    if (manifest) return manifestMatcher(manifest.tools)(here.pathname, offered);
    if (!linked) continue;
    return [
      bytes
        ? { ...NOT_A_MANIFEST, place: linked }
        : mismatch(`The page links to ${linked}, which is not served.`),
    ];
  }
  return [];
}
