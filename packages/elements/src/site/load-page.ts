// Lays out another page of the site, out of the person's sight.
import { ToolError } from '../../../runtime/src/tool-error.js';
import { decode, LIMITS, readWithin } from '../http/fetch-answer.js';
import type { SiteSettings } from '../markup/site-settings.js';
import { pageIn } from '../outcome/off-stage.js';
import { loadedExchange, PageLoad } from '../outcome/page-load.js';
import { settle } from '../outcome/settle.js';
import { contentOf, withoutFragment } from '../page/site-rules.js';
import { openStage, stageUnscripted } from '../page/stage.js';
import { digest } from '../page/digests.js';
import type { View } from '../watch/causes.js';
import { assertAllowed, assertArrival, requestPage } from './request-page.js';

/** How many characters of a loading page are compared, along with its length, to tell that it has stopped changing. */
const GLANCED = 10_000;
const MOST_REDIRECTS = 3;

export interface LoadedPage {
  page: Document;
  /** The page's address after any redirect. */
  url: URL;
  isUnscripted?: boolean;
}

const forbidsFraming = (headers: Headers): boolean =>
  /deny/i.test(headers.get('x-frame-options') ?? '') ||
  /frame-ancestors\s+'none'/i.test(headers.get('content-security-policy') ?? '');

export async function bodyOf(response: Response): Promise<Blob> {
  return readWithin(response, LIMITS.page).catch((error: unknown) => {
    if (!(error instanceof ToolError)) throw error;
    const message = `The page is larger than ${LIMITS.page} MB, and was not read. Give the person its link.`;
    throw new ToolError(message, { code: 'too_large' });
  });
}

export async function layOutUnscripted(
  body: Blob,
  { headers, url }: Response,
  signal: AbortSignal,
): Promise<Document> {
  return stageUnscripted((await decode(body, headers)) as Document, url, signal);
}

/**
 * Loads a page into a hidden frame, which lasts until `signal` aborts. The page is fetched first, because a frame
 * would follow a redirect to anywhere and run the scripts there.
 */
export async function loadPage(
  asked: URL,
  settings: SiteSettings,
  signal: AbortSignal,
  redirectsLeft: number = MOST_REDIRECTS,
): Promise<LoadedPage> {
  const { url, response } = await requestPage(asked, settings, signal);
  const body = await bodyOf(response);
  const framed = forbidsFraming(response.headers) ? undefined : await loadInFrame(url, settings, signal);
  if (!framed) return { page: await layOutUnscripted(body, response, signal), url, isUnscripted: true };
  if (!(framed instanceof URL)) return { page: framed, url };

  assertArrival(url, framed, settings);
  assertAllowed(framed, settings);
  if (!redirectsLeft) throw new ToolError('The page keeps redirecting. Tell the person.');
  framed.hash ||= url.hash;
  return loadPage(framed, settings, signal, redirectsLeft - 1);
}

/** Returns the page once it stops changing, or the address to which its script or a `<meta>` tried to redirect. */
async function loadInFrame(
  url: URL,
  settings: SiteSettings,
  signal: AbortSignal,
): Promise<Document | URL | undefined> {
  const frame = openStage(signal, url);
  const view = frame.contentWindow as View;
  const load = new PageLoad(view, { values: [] }, true, signal);
  let onward: URL | undefined;
  view.navigation?.addEventListener('navigate', (event) => {
    const { destination, formData, downloadRequest } = event;
    if (destination.sameDocument) return;
    event.preventDefault();
    const isRedirect =
      !formData &&
      downloadRequest === null &&
      withoutFragment({ href: destination.url }) !== withoutFragment(url);
    if (isRedirect) onward = new URL(destination.url);
  });
  const page = await pageIn(frame, signal);
  if (!page) return undefined;
  // The frame made a second request, which the server may have redirected elsewhere.
  assertArrival(url, new URL(loadedExchange(view, () => true).redirectedTo ?? url), settings);

  // Reading a long page properly is slow, so a digest of its raw text is compared while it loads.
  const glance = (): { result: { text: string } } => {
    const raw = contentOf(page, settings).reduce((all, { textContent }) => all + textContent.trim(), '');
    return { result: { text: onward?.href ?? (raw && `${raw.length} ${digest(raw.slice(0, GLANCED))}`) } };
  };
  await settle(
    load.progress(() => page, glance),
    signal,
  );
  return onward ?? page;
}
