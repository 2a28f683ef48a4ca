type Method = (...values: never[]) => unknown;

/**
 * Runs `around` in place of a method until `signal` aborts. `around` gets the original, already bound to the
 * caller's `this`, then the arguments, then that `this`.
 */
export function wrap<T extends object, K extends keyof T>(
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
  // If the page has wrapped the method again since, its wrapper stays, and ours only passes calls on.
  signal.addEventListener('abort', () => owner[key] === wrapper && Reflect.set(owner, key, original));
}
