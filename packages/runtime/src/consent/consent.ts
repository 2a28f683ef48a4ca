import { sharedImport } from '../call/shared-import.js';
import { isToolError } from '../tool-error.js';
import { type ConsentRequest, load, unavailable } from './request.js';

const loadAsk = sharedImport(() => import('./ask.js'));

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
