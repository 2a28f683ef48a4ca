/**
 * One download for all who ask, because separate imports of a module can resolve out of order, and the calls
 * with them. A failure is forgotten, so that a later call tries again.
 */
export function sharedImport<T>(start: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= start().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
