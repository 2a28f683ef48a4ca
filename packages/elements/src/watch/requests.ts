import type { Causes } from './causes.js';
import { type PageRequest, spyOnRequests } from './request-spies.js';

/** The number of identical requests in one action at which they count as polling. */
const POLLS = 3;

/** Identifies an action's own request: by the form's address, or by the values that were typed into the form. */
export interface RequestSignature {
  address?: string;
  values: string[];
  /** Receives each request of the action before it is sent, and throws to stop it. */
  inspect?(request: PageRequest): void;
}

/** Returns the same text for a request and its repeats. The query is left out, because it often holds the time. */
const identityOf = ({ method, url, fields }: PageRequest): string =>
  `${method} ${url.origin}${url.pathname} ${method === 'GET' ? '' : fields}`;

export const isFailure = ({ status }: { status?: number }): boolean => status === 0 || status! >= 400;

/** Collects the requests of one action, and decides which of them its outcome depends on. */
export class Requests {
  readonly #signature: RequestSignature;
  readonly #all: PageRequest[] = [];
  readonly #own = new WeakSet<PageRequest>();
  /** The requests that began after an earlier one was answered, as the steps of one job do. */
  readonly #sequels = new WeakSet<PageRequest>();

  /** When the page first sent its server a write that could not be traced to the action, or 0. */
  otherWriteAt = 0;

  constructor(causes: Causes, signature: RequestSignature, signal: AbortSignal) {
    this.#signature = signature;
    spyOnRequests(causes, signal, (request) => this.#admit(request, causes));
  }

  /** The requests that are clearly the action's: writes to the form's address, and any that carry its typed values. */
  get own(): PageRequest[] {
    return this.#all.filter((request) => this.#own.has(request));
  }

  /**
   * The requests that do the action's work. A listener may also send analytics, so each request gets a score. Those
   * with the top score count, and so do any follow-up requests that the page waits for.
   */
  get counted(): PageRequest[] {
    const weigh = (request: PageRequest): number => {
      const [isOwn, { isAwaited, isBeacon }] = [this.#own.has(request), request];
      // A beacon is usually analytics, so it counts only if the page waits for it and there is no better request.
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

  /**
   * Picks the request to judge by: one that failed and was not retried, or else the last write, or else the last
   * read.
   */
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
    // A captcha or a worker breaks the trace, but the form's write can still be recognised by its values or address.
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
