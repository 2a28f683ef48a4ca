import type { Causes } from './causes.js';
import { spyOnRequests, type PageRequest } from './request-spies.js';

/** An address that is asked for this often in one action is being polled. */
const POLLS = 3;

/** What tells the action's own request from others: where the form points, and what was typed into it. */
export interface RequestSignature {
  address?: string;
  values: string[];
  /** Told of each request of the action before it goes out. It throws to stop that. */
  inspect?(request: PageRequest): void;
}

/** Equal for a request and its repeats. A read's query is left out, as it often holds the time. */
const identityOf = ({ method, url, fields }: PageRequest): string =>
  `${method} ${url.origin}${url.pathname} ${method === 'GET' ? '' : fields}`;

export const isFailure = ({ status }: { status?: number }): boolean => status === 0 || status! >= 400;

/** The requests of one action, and which of them its outcome depends on. */
export class Requests {
  readonly #signature: RequestSignature;
  readonly #all: PageRequest[] = [];
  readonly #own = new WeakSet<PageRequest>();
  /** These began only when an earlier one had been answered, as the steps of one job do. */
  readonly #sequels = new WeakSet<PageRequest>();

  /** When the page first wrote to its server in a request that could not be tied to the action, or 0. */
  otherWriteAt = 0;

  constructor(causes: Causes, signature: RequestSignature, signal: AbortSignal) {
    this.#signature = signature;
    spyOnRequests(causes, signal, (request) => this.#admit(request, causes));
  }

  /** Those that are plainly the action's: they go where the form points, or carry what was typed into it. */
  get own(): PageRequest[] {
    return this.#all.filter((request) => this.#own.has(request));
  }

  /**
   * The requests that do the action's work. A listener may also report to analytics, so each request is weighed,
   * and those that weigh most count, with the later steps that the page waits for.
   */
  get counted(): PageRequest[] {
    const weigh = (request: PageRequest): number => {
      const [isOwn, { isAwaited, isBeacon }] = [this.#own.has(request), request];
      // Analytics is sent so that nobody need wait for it. Such a request counts only if there is no other.
      if (isBeacon) return isAwaited && isLocal(request) ? 0.5 : 0;
      return Number(isOwn) + Number(isAwaited) + Number(isLocal(request));
    };
    const most = Math.max(0.5, ...this.#all.map(weigh));
    return this.#all.filter(
      (request) =>
        weigh(request) === most ||
        (this.#sequels.has(request) && request.isAwaited && isLocal(request) && !request.isBeacon),
    );
  }

  /** When the last of the counted requests ended, or undefined while one is under way. */
  get endedAt(): number | undefined {
    const ends = this.counted.map(({ endedAt }) => endedAt);
    return ends.includes(undefined) ? undefined : Math.max(0, ...(ends as number[]));
  }

  /** Whether the action may have changed something on a server. */
  get hasWritten(): boolean {
    return this.counted.some(({ method }) => method !== 'GET');
  }

  /** The request to judge by: one that failed and was not retried, else the last write, else the last of all. */
  decisive(requests: PageRequest[] = this.counted): PageRequest | undefined {
    const latest = [...new Map(requests.map((request) => [identityOf(request), request])).values()];
    const writes = latest.filter(({ method }) => method !== 'GET');
    // Once a write has gone through, a read that fails afterwards does not undo it.
    const candidates = writes.length ? writes : latest;
    return candidates.find(isFailure) ?? candidates.at(-1);
  }

  #admit(request: PageRequest, causes: Causes): boolean {
    const { address, values } = this.#signature;
    const isWrite = request.method !== 'GET';
    const goesToForm = request.url.origin + request.url.pathname === address;
    if (goesToForm && isWrite) request.isBeacon = false;
    const carriesValue = values.some((value) => request.fields.some(([, sent]) => sent.includes(value)));
    // A captcha or a worker in between loses the action's mark, but its write can still be recognised.
    if (!request.isCaused && !(isWrite && (carriesValue ? isLocal(request) : goesToForm && !values.length))) {
      if (isWrite && isLocal(request) && !request.isBeacon) this.otherWriteAt ||= performance.now();
      return false;
    }

    if (this.#isPoll(request)) {
      causes.dropTimers();
      return false;
    }
    if (request.endedAt === undefined && !request.isBeacon) this.#signature.inspect?.(request);
    if (!request.isBeacon && (carriesValue || (goesToForm && isWrite))) this.#own.add(request);
    if (this.counted.some(({ status }) => status !== undefined)) this.#sequels.add(request);
    this.#all.push(request);
    return true;
  }

  /** Whether the page repeats this request in the background, so that the action should not wait for it. */
  #isPoll(request: PageRequest): boolean {
    const repeats = this.#all.filter((other) => identityOf(other) === identityOf(request) && other.endedAt);
    // After a 202 the page polls to learn the outcome, and after a failure a repeat is a retry.
    const isDeferred = this.#all.some(({ status }) => status === 202);
    return repeats.length + 1 >= POLLS && !repeats.some(isFailure) && !isDeferred;
  }
}

function isLocal({ url }: PageRequest): boolean {
  return url.origin === location.origin;
}
