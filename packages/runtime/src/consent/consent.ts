import { PERSON_DEADLINE } from '../call/limits.js';
import { isToolError, type ToolError } from '../tool-error.js';
import { type ConsentRequest, refusal, within } from './request.js';

/** Resolves only if the person agrees to this very request. Any fault on the way is a no. */
export async function obtainConsent(request: ConsentRequest): Promise<void> {
  const unavailable = (): ToolError =>
    refusal(request, 'consent_unavailable', 'The page could not ask the person.', 'Try again.');
  try {
    const { ask } = await within(request, PERSON_DEADLINE, unavailable, import('./ask.js'));
    await ask(request);
  } catch (error) {
    if (isToolError(error) || request.signal.aborted) throw error;
    console.error(`Menupan: the dialog for "${request.tool.name}" could not be shown:`, error);
    throw unavailable();
  }
}
