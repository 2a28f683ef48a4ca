import type { Causes } from './causes.js';
import { wrapMethod } from './wrap.js';

/** How long to wait for the next message after a WebSocket send. A socket does not promise any answer. */
const SOCKET_PATIENCE_MS = 3000;
const BODY_READERS = ['json', 'text', 'blob', 'arrayBuffer', 'formData'] as const;

/** One request that a page's script made. */
export interface PageRequest {
  method: string;
  url: URL;
  /** The named values in the query and the body, as far as they can be read synchronously. */
  fields: [name: string, value: string][];
  isJson: boolean;
  /** The request was traced to the action. */
  isCaused: boolean;
  /** The request uses `keepalive` or `no-cors`, as analytics does. */
  isBeacon?: boolean;
  /** The page's script waits for the answer. */
  isAwaited: boolean;
  /** The HTTP status, or 0 if no answer came. */
  status?: number;
  /** Where a redirect led. */
  redirectedTo?: string;
  /** The start of the body of a failed request, which may say what to fix. */
  errorBody?: string;
  /** The answer is JSON that says `success: false` or `ok: false`, whatever its status. */
  isRefused?: boolean;
  endedAt?: number;
}

/** Says whether to follow a request that is about to go out. If it throws, the request is not sent. */
type Admit = (request: PageRequest) => boolean;

/** Passes each request of the page to `admit`, and records the status and end of those that it accepts. */
export function spyOnRequests(causes: Causes, signal: AbortSignal, admit: Admit): void {
  const seen = new Set<string>();
  const noting: Admit = (request) => Boolean(seen.add(request.url.href)) && admit(request);
  for (const spy of [spyOnFetch, spyOnXhr, spyOnSockets]) spy(causes, signal, noting);

  // A script that saved `fetch` before the call bypasses the wrapper. Resource timing reveals its requests once they
  // end.
  const observer = new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceResourceTiming[]) {
      const isMissed = entry.initiatorType === 'fetch' && !seen.has(entry.name);
      if (!isMissed || !causes.wasInsideAt(entry.startTime) || new URL(entry.name).origin !== origin)
        continue;
      const request = { ...describeRequest(causes, 'POST', entry.name), isCaused: true, isAwaited: false };
      admit({ ...request, status: entry.responseStatus, endedAt: performance.now() });
    }
  });
  observer.observe({ type: 'resource' });
  signal.addEventListener('abort', () => observer.disconnect());
}

function describeRequest(causes: Causes, method: unknown, address: unknown, body?: unknown): PageRequest {
  const base = causes.view.document.baseURI;
  const url = URL.parse(String(address), base) ?? new URL(base);
  const isJson = typeof body === 'string' && /^\s*[[{]/.test(body);
  const inBody = isJson ? jsonFields(body) : formFields(body);
  return {
    method: String(method).toUpperCase(),
    url,
    // The body wins, because the query may just repeat the page's own address, with the form's old values.
    fields: [
      ...inBody,
      ...[...url.searchParams].filter(([name]) => !inBody.some(([other]) => other === name)),
    ],
    isJson,
    isCaused: causes.isInside,
    isAwaited: true,
  };
}

function formFields(body: unknown): PageRequest['fields'] {
  if (typeof body === 'string') return [...new URLSearchParams(body)];
  const entries = typeof (body as FormData | undefined)?.getAll === 'function' ? [...(body as FormData)] : [];
  return entries.map(([name, value]) => [name, String(value)]);
}

function jsonFields(json: string): PageRequest['fields'] {
  const fields: PageRequest['fields'] = [];
  try {
    JSON.parse(
      json,
      (name, value: unknown) => void (Object(value) === value || fields.push([name, String(value ?? '')])),
    );
  } catch {
    // The body only looked like JSON, so it has no fields to read.
  }
  return fields;
}

/** Notes when a body that the page read is JSON that reports a failure. WordPress sends those with status 200. */
function noteRefusal<T>(request: PageRequest, body: T): T {
  try {
    const { success, ok } = typeof body === 'string' ? JSON.parse(body) : body;
    if ((success ?? ok) === false)
      Object.assign(request, {
        isRefused: true,
        errorBody: typeof body === 'string' ? body : JSON.stringify(body),
      });
  } catch {
    // A body that is not a JSON object is not a refusal.
  }
  return body;
}

function spyOnFetch(causes: Causes, signal: AbortSignal, admit: Admit): void {
  wrapMethod(causes.view, 'fetch', signal, (fetch, values) => {
    const [input, init] = values as [Partial<Request> | undefined, RequestInit | undefined];
    const request = describeRequest(
      causes,
      init?.method ?? input?.method ?? 'GET',
      input?.url ?? input,
      init?.body,
    );
    request.isBeacon = (init?.keepalive ?? input?.keepalive) || (init?.mode ?? input?.mode) === 'no-cors';
    request.isAwaited = false;
    let isFollowed: boolean;
    try {
      isFollowed = admit(request);
    } catch (refusal) {
      return Promise.reject(refusal);
    }
    const answer = fetch(...values) as Promise<Response>;
    if (!isFollowed) return answer;

    const follow = <T>(work: Promise<T>): Promise<T> => {
      request.endedAt = undefined;
      const followed = work.catch((error: Error) => {
        // A `SyntaxError` means that the answer arrived but was not JSON, so it is not a network failure.
        if (error?.name !== 'SyntaxError') request.status = 0;
        throw error;
      });
      return followed.finally(() => {
        request.endedAt = performance.now();
        causes.enter();
      });
    };
    const followBody = (response: Response): Response => {
      for (const reader of BODY_READERS)
        wrapMethod(response, reader, signal, (read) =>
          follow((read() as Promise<unknown>).then((body) => noteRefusal(request, body))),
        );
      wrapMethod(response, 'clone', signal, (clone) => followBody(clone() as Response));
      return response;
    };
    const response = answer.then((arrived) => {
      Object.assign(request, {
        status: arrived.status,
        redirectedTo: arrived.redirected ? arrived.url : undefined,
      });
      // Only the first chunk of a copy is read, because the answer may be very long.
      const reader = arrived.status >= 400 ? arrived.clone().body?.getReader() : undefined;
      void reader
        ?.read()
        .then(({ value }) => ((request.errorBody = new TextDecoder().decode(value)), reader.cancel()))
        .catch(() => {});
      return followBody(arrived);
    });
    return noticingUse(follow(response), () => (request.isAwaited = true));
  });
}

/** Makes a promise call `onUse` when any code waits for its value. */
function noticingUse<T>(promise: Promise<T>, onUse: () => void): Promise<T> {
  const then: Promise<T>['then'] = (onValue, onError) => {
    if (onValue) onUse();
    return Promise.prototype.then.call(promise, onValue, onError) as never;
  };
  // `await` skips a native promise's own `then`, unless its `constructor` is hidden.
  // oxlint-disable-next-line unicorn/no-thenable -- It is a promise already.
  return Object.defineProperties(promise, { then: { value: then }, constructor: { value: undefined } });
}

function spyOnXhr(causes: Causes, signal: AbortSignal, admit: Admit): void {
  const { prototype } = causes.view.XMLHttpRequest;
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  wrapMethod(prototype, 'open', signal, (open, values, xhr) => {
    opened.set(xhr, values);
    return open(...values);
  });
  wrapMethod(prototype, 'send', signal, (send, values, xhr) => {
    const [method = 'POST', address = ''] = opened.get(xhr) ?? [];
    const request = describeRequest(causes, method, address, values[0]);
    if (admit(request)) {
      causes.adopt(xhr);
      xhr.addEventListener('readystatechange', () => xhr.status && (request.status = xhr.status));
      xhr.addEventListener('loadend', () => {
        if (xhr.status >= 400 && typeof xhr.response === 'string') request.errorBody = xhr.response;
        noteRefusal(request, xhr.response);
        const isRedirected = xhr.responseURL && xhr.responseURL !== request.url.href.split('#')[0];
        const redirectedTo = isRedirected ? xhr.responseURL : undefined;
        Object.assign(request, { status: xhr.status, redirectedTo, endedAt: performance.now() });
      });
    }
    return send(...values);
  });
}

function spyOnSockets(causes: Causes, signal: AbortSignal, admit: Admit): void {
  wrapMethod(causes.view.WebSocket.prototype, 'send', signal, (send, values, socket) => {
    const request = describeRequest(causes, 'POST', socket.url.replace(/^ws/, 'http'), values[0]);
    if (admit(request)) {
      const end = (): unknown => (request.endedAt ??= performance.now());
      causes.adopt(socket);
      socket.addEventListener('message', end, { signal });
      AbortSignal.timeout(SOCKET_PATIENCE_MS).addEventListener('abort', end);
    }
    return send(...values);
  });
}
