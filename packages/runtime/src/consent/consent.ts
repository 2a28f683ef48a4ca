import { isToolError } from '../tool-error.js';
import { type ConsentRequest, load, unavailable } from './request.js';

/** Shared, because separate imports of one module can resolve out of order, and the questions with them. */
let asking: Promise<typeof import('./ask.js')> | undefined;

function loadAsk(): NonNullable<typeof asking> {
  return (asking ??= import('./ask.js').catch((error: unknown) => {
    asking = undefined;
    throw error;
  }));
}

/** Resolves only if the person agrees to this very request. Any fault on the way is a no. */
export async function obtainConsent(request: ConsentRequest): Promise<void> {
  try {
    const { ask } = await load(request, loadAsk());
    await ask(request);
  } catch (error) {
    if (isToolError(error) || request.signal.aborted) throw error;
    console.error(`Menupan: the dialog for "${request.tool.name}" could not be shown:`, error);
    throw unavailable(request);
  }
}
