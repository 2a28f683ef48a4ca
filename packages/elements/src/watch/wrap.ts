type Method = (...values: never[]) => unknown;

/** Maps each wrapper whose signal has aborted to the method that it wraps. */
const spent = new WeakMap<Method, Method>();

/**
 * Runs `around` in place of a method until `signal` aborts. `around` gets the original, already bound to the
 * caller's `this`, then the arguments, then that `this`.
 */
export function wrapMethod<T extends object, K extends keyof T>(
  owner: T,
  key: K,
  signal: AbortSignal,
  around: (original: (...values: unknown[]) => unknown, values: unknown[], self: T) => unknown,
): void {
  const original = owner[key] as Method;
  function wrapper(this: T, ...values: unknown[]): unknown {
    const bound = (...given: unknown[]): unknown => Reflect.apply(original, this, given);
    return signal.aborted ? bound(...values) : around(bound, values, this);
  }
  Reflect.set(owner, key, wrapper);
  signal.addEventListener('abort', () => {
    spent.set(wrapper, original);
    // Wrappers can only be removed from the outside in. An inner one stays, passing calls on, until the outer one goes.
    while (spent.has(owner[key] as Method)) Reflect.set(owner, key, spent.get(owner[key] as Method));
  });
}
