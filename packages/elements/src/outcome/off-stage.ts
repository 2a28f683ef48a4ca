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
import { type Baseline, forNextPage, readPageEvidence } from './evidence.js';
import { judge, type Verdict } from './judge.js';
import { judgeAnswer } from './judge-answer.js';
import { loadedExchange, PageLoad } from './page-load.js';
import { settle } from './settle.js';
import { leadsToSignIn } from './sign-in.js';

export const UNSCRIPTED = 'The site forbids framing, so the page was read without its scripts.';

/** Paths that have refused a frame. Trying one again would send each request twice. */
const unframeable = new Set<string>();

/** Loads a page out of the person's sight, and judges it. What it adds to this page goes when `signal` aborts. */
export async function readOffStage(
  url: URL,
  baseline: Baseline,
  signature: RequestSignature,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Verdict> {
  const request = { method: 'GET', expectsSignIn: leadsToSignIn('GET', url) };
  const withAddress = async (
    verdict: Verdict,
    address: string,
    page: Document,
    more?: object,
  ): Promise<Verdict> => {
    if (!('result' in verdict) || !verdict.result) return verdict;
    const shown = new URL(redactor.url(address, redactor.unseen));
    const { text, truncated } = verdict.result as Excerpt;
    const site = liveTool('read_page')?.element;
    // An address that has lost a parameter leads to another page than the one that was read.
    const nextOffset =
      truncated && site?.localName === 'webmcp-site' && shown.href === address
        ? (await import('../page/site-rules.js')).offsetAfter(text, page, shown, site, redactor)
        : undefined;
    const readOn = nextOffset && { nextOffset, next: 'Call read_page with this url and offset to read on.' };
    return { result: { ...verdict.result, url: replyUrl(shown), ...readOn, ...more } };
  };

  const frame = unframeable.has(url.pathname) ? undefined : openStage(signal, url);
  // The frame keeps its first window for a page of this origin, so the watching begins before any script.
  const load = frame && new PageLoad(frame.contentWindow as View, signature, true, signal);
  let page = frame && (await pageIn(frame, signal));
  if (page) {
    const current = (): Document => (page = frame!.contentDocument?.body ? frame!.contentDocument : page)!;
    const loaded = { ...request, ...loadedExchange(frame!.contentWindow!, (path) => path === url.pathname) };
    const judgeNow = (): Verdict => {
      const own = load!.requests.decisive(load!.requests.own);
      const exchange = own && isFailure(own) && !isFailure(loaded) ? own : loaded;
      return judge({
        baseline,
        exchange,
        page: readPageEvidence(current().documentElement, forNextPage(baseline), redactor),
      });
    };
    const verdict = await settle(load!.progress(current, judgeNow), signal);
    return withAddress(verdict, current().URL, current());
  }

  // The site forbids framing, or its answer is not a page.
  const answer = await fetchAnswer({ method: 'GET', url, headers: { accept: ACCEPT_PAGE } }, signal);
  const isPage = answer.body instanceof Document;
  // The root moves to the frame in which the page is laid out.
  const root = isPage ? (answer.body as Document).documentElement : undefined;
  if (isPage && answer.status < 400 && !answer.isRedirected) unframeable.add(url.pathname);
  const verdict = await judgeAnswer(answer, request, baseline, redactor, signal);
  return root ? withAddress(verdict, answer.url, root.ownerDocument, { note: UNSCRIPTED }) : verdict;
}

/** The HTML page that arrives in the frame, if one does. */
export async function pageIn(frame: HTMLIFrameElement, signal: AbortSignal): Promise<Document | undefined> {
  // For a 204 or a download the frame fires no event, but its request is still timed.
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
