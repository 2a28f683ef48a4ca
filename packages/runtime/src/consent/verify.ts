import type { Input } from '../types.js';
import { waitAtMost } from '../wait-at-most.js';
import type { Gate } from './gates.js';
import { type ConsentRequest, refusal } from './request.js';
import type { Terms } from './terms.js';

/** A check that must pass after the person has accepted. Only `true` lets the call run. */
export type Verify = (
  input: Input,
  call: { tool: string; signal: AbortSignal },
) => boolean | Promise<boolean>;

/** Runs the `verify` of each gate in turn, and rejects unless all pass. */
export async function verify(
  request: ConsentRequest,
  gates: Gate[],
  { present, seconds }: Terms,
): Promise<void> {
  const onTimeout = (): never => {
    throw refusal(
      request,
      'timeout',
      `The site's own check did not finish within ${seconds} s.`,
      'Try again.',
    );
  };
  const limits = { milliseconds: seconds * 1000, signal: request.signal, onTimeout };
  for (const gate of gates) {
    request.signal.throwIfAborted();
    const stop = new AbortController();
    const passed = await waitAtMost(passes(gate, request, stop.signal), limits).catch((error) => {
      stop.abort(error);
      throw error;
    });
    if (!passed)
      throw refusal(request, 'declined', "The site's own check refused the call.", 'Tell the person.');
  }
  if (present.some((gate) => !gate.isConnected)) {
    throw refusal(
      request,
      'cancelled',
      'The page changed before the call could run.',
      'List the tools again.',
    );
  }
}

async function passes(gate: object, { tool, input }: ConsentRequest, signal: AbortSignal): Promise<boolean> {
  try {
    const verdict = await (gate as { verify: Verify }).verify(structuredClone(input), {
      tool: tool.name,
      signal,
    });
    // Only `true` passes, as a Response with status 403 is truthy too.
    if (typeof verdict !== 'boolean') throw new TypeError('It must return true or false.');
    return verdict;
  } catch (error) {
    if (!signal.aborted) console.warn(`Menupan: verify refused "${tool.name}":`, error, gate);
    return false;
  }
}
