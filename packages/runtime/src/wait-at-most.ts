export interface WaitLimits<Late> {
  /** The longest time to wait. Without it, only `signal` can end the wait early. */
  milliseconds?: number;
  /** Aborting it rejects the wait with the signal's reason. */
  signal?: AbortSignal;
  /** Runs when the time is up. What it returns or throws settles the wait, which otherwise gives `undefined`. */
  onTimeout?: () => Late | PromiseLike<Late>;
}

/**
 * Waits for `work` until a time limit passes or a signal aborts. It does not stop the work itself. No timer or
 * listener outlives the wait, so it never keeps a Node process alive afterwards.
 */
export function waitAtMost<T, Late = undefined>(
  work: T | PromiseLike<T>,
  { milliseconds, signal, onTimeout }: WaitLimits<Late>,
): Promise<T | Late> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let onAbort: () => void;
  return new Promise<T | Late>((resolve, reject) => {
    Promise.resolve(work).then(resolve, reject);
    onAbort = () => reject(signal!.reason);
    if (signal?.aborted) onAbort();
    signal?.addEventListener('abort', onAbort);
    if (milliseconds === undefined) return;
    timer = setTimeout(() => resolve((async () => onTimeout?.() as Late)()), milliseconds);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
  });
}
