// Lays out another page of the site, out of the person's sight.
import { ToolError } from '../../../runtime/src/tool-error.js';
import { decode, LIMITS, readWithin } from '../http/fetch-answer.js';
import type { SiteSettings } from '../markup/site.js';
import { pageIn } from '../outcome/off-stage.js';
import { PageLoad } from '../outcome/page-load.js';
import { settle } from '../outcome/settle.js';
import { contentOf, objectionTo, pageOf } from '../page/site-rules.js';
import { openStage, stageUnscripted } from '../page/stage.js';
import { digest } from '../page/traces.js';
import type { View } from '../watch/causes.js';
import { assertArrival, requestPage } from './request-page.js';

/** How much of a loading page is compared, beside its length, to tell that it stands still. */
const GLANCED = 10_000;

export interface LoadedPage {
  page: Document;
  /** Where it was found, after any redirect. */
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
 * The page is fetched before it is framed, as a frame would follow a redirect anywhere and run what it finds.
 * It stays until `signal` aborts.
 */
export async function loadPage(asked: URL, settings: SiteSettings, signal: AbortSignal): Promise<LoadedPage> {
  const { url, response } = await requestPage(asked, settings, signal);
  const body = await bodyOf(response);
  const framed = forbidsFraming(response.headers) ? undefined : await loadInFrame(url, settings, signal);
  return framed ?? { page: await layOutUnscripted(body, response, signal), url, isUnscripted: true };
}

async function loadInFrame(
  url: URL,
  settings: SiteSettings,
  signal: AbortSignal,
): Promise<LoadedPage | undefined> {
  const frame = openStage(signal, url);
  const view = frame.contentWindow as View;
  const load = new PageLoad(view, { values: [] }, true, signal);
  // A script or a <meta> may redirect too, and is held to the same rules.
  let refused: URL | undefined;
  view.navigation?.addEventListener('navigate', (event) => {
    const next = new URL(event.destination.url);
    if (event.destination.sameDocument || !objectionTo(next, settings)) return;
    refused = next;
    event.preventDefault();
  });
  if (!(await pageIn(frame, signal))) return undefined;

  const current = (): Document => {
    if (refused) assertArrival(url, refused, settings);
    if (!frame.contentDocument) throw new ToolError('The page leads to another site. Tell the person.');
    return frame.contentDocument;
  };
  // Reading a long page takes time, so while it loads its raw text stands in for it.
  const glance = (): { result: { text: string } } => {
    const raw = contentOf(current(), settings).reduce((all, { textContent }) => all + textContent.trim(), '');
    return { result: { text: raw && `${raw.length} ${digest(raw.slice(0, GLANCED))}` } };
  };
  await settle(load.progress(current, glance), signal);
  const page = current();
  const arrived = new URL(page.URL);
  assertArrival(url, arrived, settings);
  return {
    page,
    url: pageOf(arrived) === pageOf(url) ? url : Object.assign(arrived, { hash: arrived.hash || url.hash }),
  };
}
