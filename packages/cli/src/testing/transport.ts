import type { Descriptor } from '../../../runtime/src/types.js';

/** One way to reach a page's tools. */
export interface Transport {
  list(): Promise<Descriptor[]>;
  /** The tool's reply, whatever its shape. Rejects if `signal` aborts or the host fails the call. */
  invoke(name: string, input: unknown, signal?: AbortSignal): Promise<unknown>;
}
