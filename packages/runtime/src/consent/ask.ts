import { StoppedByVisitor } from '../call-log.js';
import { TURN_DEADLINE } from '../deadlines.js';
import { isToolError } from '../tool-error.js';
import { waitAtMost } from '../wait-at-most.js';
import { recall } from './approvals.js';
import { ConsentDialog, type DialogEnding } from './dialog/consent-dialog.js';
import { localeFor } from './dialog/strings.js';
import { findGates } from './gates.js';
import { countTowardsPause, pauseSecondsLeft } from './pause.js';
import { type ConsentRequest, refusal, refusalText } from './request.js';
import { readTerms, type Terms } from './terms.js';
import { verify } from './verify.js';

let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * Resolves if the person accepts this very request, or has chosen not to be asked, and every `verify` passes.
 * It rejects on anything else, a fault in the page included, so that consent fails closed.
 */
export async function obtainConsent(request: ConsentRequest): Promise<void> {
  // Read-only calls overlap, and a handler may ask twice at once. The person gets one question at a time.
  const turn = lastInLine;
  let release!: () => void;
  const finished = new Promise<void>((resolve) => (release = resolve));
  lastInLine = turn.then(() => finished);
  try {
    await waitAtMost(turn, {
      milliseconds: TURN_DEADLINE * 1000,
      signal: request.signal,
      onTimeout() {
        throw refusal(
          request,
          'busy',
          'The person has an earlier question to answer.',
          'Try again after it.',
        );
      },
    });
    await decide(request, readTerms(request));
  } catch (error) {
    if (isToolError(error) || request.signal.aborted) throw error;
    console.error(`Menupan: the dialog for "${request.tool.name}" could not be shown:`, error);
    throw refusal(request, 'consent_unavailable', 'The page could not ask the person.', 'Try again.');
  } finally {
    release();
  }
}

async function decide(request: ConsentRequest, terms: Terms): Promise<void> {
  const { remember } = terms;
  const memory = remember && (await recall(request.tool, remember));
  const ending = memory?.isApproved ? 'accepted' : await askPerson(request, terms);
  // A gate may have been added while the dialog was open.
  const checking = [...new Set([...terms.gates, ...findGates(request.tool)])].filter(
    (gate) => gate.verify != null,
  );
  if (checking.length) await verify(request, checking, terms);
  if (ending === 'remembered') memory?.save();
}

async function askPerson(request: ConsentRequest, terms: Terms): Promise<DialogEnding> {
  request.signal.throwIfAborted();
  const pause = pauseSecondsLeft();
  if (pause) {
    const cause = `Several requests in a row were turned down, so the person will not be asked for ${pause} s.`;
    throw new StoppedByVisitor('paused', refusalText(request, cause, 'Stop, and ask them what they want.'));
  }
  const ending = await new ConsentDialog(request, terms, localeFor(terms)).show();
  countTowardsPause(ending);
  request.signal.throwIfAborted();
  switch (ending) {
    case 'accepted':
    case 'remembered':
      return ending;
    case 'declined':
      throw refusal(request, 'declined', 'The person declined.', 'Do not try again unless they ask you to.');
    case 'timeout':
      throw refusal(
        request,
        'timeout',
        `The person did not answer within ${terms.seconds} s.`,
        'Ask them to watch the page, then try again.',
      );
    default:
      throw refusal(
        request,
        'cancelled',
        'The page changed before the person answered.',
        'List the tools again.',
      );
  }
}
