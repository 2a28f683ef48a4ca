import { replyUrl } from '../../../runtime/src/call/navigation.js';
import { liveTool } from '../../../runtime/src/hub.js';
import { waitAtMost } from '../../../runtime/src/wait-at-most.js';
import { ACCEPT_PAGE, fetchAnswer } from '../http/fetch-answer.js';
import type { Redactor } from '../page/redaction.js';
import type { Excerpt } from '../page/regions.js';
import { openStage } from '../page/stage.js';
import { nextEvent } from '../page/waiting.js';
import type { View } from '../watch/causes.js';
import { isFailure, type RequestSignature } from '../watch/requests.js';
import { type Baseline, type Exchange, forNextPage, readPageEvidence } from './evidence.js';
import { judge, type Verdict } from './judge.js';
import { judgeAnswer } from './judge-answer.js';
import { loadedExchange, PageLoad } from './page-load.js';
import { settle } from './settle.js';
import { leadsToSignIn } from './sign-in.js';

export const UNSCRIPTED = 'The site forbids framing, so the page was read without its scripts.';

/** The paths that could not be framed. Trying a frame again would send each request twice. */
const unframeable = new Set<string>();

/** The verdict on a page that was loaded off stage. `page` is missing if the answer was not HTML. */
interface Reading {
  verdict: Verdict;
  page?: Document;
  address: string;
  note?: string;
}

/** Loads a page out of the person's sight, and judges it. Its hidden frame is removed when `signal` aborts. */
export async function readOffStage(
  url: URL,
  baseline: Baseline,
  signature: RequestSignature,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Verdict> {
  const framed = unframeable.has(url.pathname)
    ? undefined
    : await readInFrame(url, baseline, signature, redactor, signal);
  return withAddress(framed ?? (await readByFetch(url, baseline, redactor, signal)), redactor);
}

const requestFor = (url: URL): Exchange => ({ method: 'GET', expectsSignIn: leadsToSignIn('GET', url) });

/** Runs the page with its scripts. Gives nothing if the site forbids framing, or if its answer is not HTML. */
async function readInFrame(
  url: URL,
  baseline: Baseline,
  signature: RequestSignature,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Reading | undefined> {
  const frame = openStage(signal, url);
  // A frame keeps its first window for a page of this origin, so the watching begins before any script runs.
  const load = new PageLoad(frame.contentWindow as View, signature, true, signal);
  let page = await pageIn(frame, signal);
  if (!page) return undefined;
  const current = (): Document => (page = frame.contentDocument?.body ? frame.contentDocument : page)!;
  const loaded = {
    ...requestFor(url),
    ...loadedExchange(frame.contentWindow!, (path) => path === url.pathname),
  };
  const judgeNow = (): Verdict => {
    const own = load.requests.decisive(load.requests.own);
    return judge({
      baseline,
      exchange: own && isFailure(own) && !isFailure(loaded) ? own : loaded,
      page: readPageEvidence(current().documentElement, forNextPage(baseline), redactor),
    });
  };
  const verdict = await settle(load.progress(current, judgeNow), signal);
  return { verdict, page: current(), address: current().URL };
}

async function readByFetch(
  url: URL,
  baseline: Baseline,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Reading> {
  const answer = await fetchAnswer({ method: 'GET', url, headers: { accept: ACCEPT_PAGE } }, signal);
  // Judging moves the root element into a frame, so the root is what leads to the page afterwards.
  const root = answer.body instanceof Document ? answer.body.documentElement : undefined;
  if (root && answer.status < 400 && !answer.isRedirected) unframeable.add(url.pathname);
  const verdict = await judgeAnswer(answer, requestFor(url), baseline, redactor, signal);
  return { verdict, page: root?.ownerDocument, address: answer.url, note: UNSCRIPTED };
}

/** Adds the page's address to a result, and the offset at which `read_page` can continue a truncated one. */
async function withAddress({ verdict, page, address, note }: Reading, redactor: Redactor): Promise<Verdict> {
  if (!page || !('result' in verdict) || !verdict.result) return verdict;
  const shown = new URL(redactor.url(address, redactor.unseen));
  const { text, truncated } = verdict.result as Excerpt;
  const site = liveTool('read_page')?.element;
  // If redaction removed a parameter, the address leads to a different page from the one that was read.
  const nextOffset =
    truncated && site?.localName === 'webmcp-site' && shown.href === address
      ? (await import('../page/site-rules.js')).offsetAfter(text, page, shown, site, redactor)
      : undefined;
  const readOn = nextOffset && { nextOffset, next: 'Call read_page with this url and offset to read on.' };
  return { result: { ...verdict.result, url: replyUrl(shown), ...readOn, ...(note && { note }) } };
}

/** Waits for the frame to load, and returns its document if that is an HTML page of this origin. */
export async function pageIn(frame: HTMLIFrameElement, signal: AbortSignal): Promise<Document | undefined> {
  // A 204 or a download fires no `load` event, but it does add a resource timing entry.
  const timed = Promise.withResolvers<void>();
  const observer = new PerformanceObserver(
    (list) => list.getEntriesByName(frame.src).length && timed.resolve(),
  );
  observer.observe({ type: 'resource' });
  const answered = Promise.race([nextEvent(frame, 'load'), timed.promise]);
  await waitAtMost(answered, { signal }).finally(() => observer.disconnect());
  const page = frame.contentDocument;
  return page?.URL.startsWith('http') && page.contentType.includes('html') ? page : undefined;
}
