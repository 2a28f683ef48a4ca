import { Causes, type View } from '../watch/causes.js';
import { Requests, type RequestSignature } from '../watch/requests.js';
import type { Exchange } from './evidence.js';
import type { Verdict } from './judge.js';
import type { Progress } from './settle.js';

/** How long after parsing a page's scripts, timers and images are waited for. */
const STARTUP_MS = 1000;
/** Scripts that ran before the watching began are given this long to finish. */
const UNWATCHED_MS = 300;
const PATIENCE_MS = 3000;

/** Follows a page while it loads. Most of its requests are unrelated to the call, so they get only a short time. */
export class PageLoad {
  readonly requests: Requests;
  readonly #causes: Causes;
  readonly #wasWatched: boolean;
  #parsedAt?: number;

  /** `wasWatched` says that none of the page's scripts has run yet. */
  constructor(view: View, signature: RequestSignature, wasWatched: boolean, signal: AbortSignal) {
    this.#causes = new Causes(view, signal, true);
    this.requests = new Requests(this.#causes, signature, signal);
    this.#wasWatched = wasWatched;
  }

  /** Once `showsSuccess` is true, the page's timers are not waited for, as a large page always has some running. */
  progress(page: () => Document, judgeNow: () => Verdict, showsSuccess = (): boolean => false): Progress {
    return {
      judgeNow,
      patienceMs: PATIENCE_MS,
      endedAt: () => {
        const ends = this.requests.own.map(({ endedAt }) => endedAt);
        const isWaiting = page().readyState === 'loading' || ends.includes(undefined);
        return isWaiting
          ? undefined
          : Math.max((this.#parsedAt ??= performance.now()), ...(ends as number[]));
      },
      hasMoreToDo: (idleSince) => {
        const [now, limit] = [performance.now(), idleSince + STARTUP_MS];
        if (!this.#wasWatched && now < this.#parsedAt! + UNWATCHED_MS && hasOwnScripts(page())) return true;
        const isLoading = page().readyState !== 'complete' || this.requests.endedAt === undefined;
        return now < limit && (isLoading || (this.#causes.hasTimerBy(limit) && !showsSuccess()));
      },
    };
  }
}

const hasOwnScripts = ({ scripts }: Document): boolean =>
  [...scripts].some(({ src, type }) => !type.includes('json') && !src.endsWith('/webmcp.js'));

/** Reads the status and any redirect of the page in `view`. `isAsked` says whether a path is the one requested. */
export function loadedExchange(view: Window, isAsked: (path: string) => boolean): Omit<Exchange, 'method'> {
  const [entry] = view.performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const address = entry?.name ?? view.location.href;
  // `redirectCount` is 0 after a redirect through another origin, so the path is compared too.
  const isRedirected = entry?.redirectCount || !isAsked(new URL(address).pathname);
  return { status: entry?.responseStatus || undefined, redirectedTo: isRedirected ? address : undefined };
}
