import type { Outgoing } from '../http/message.js';
import type { Request } from '../sources/source.js';
import type { Redactor } from './redaction.js';
import { liveRegions, outcomeText, responseText } from './regions.js';
import { exchange, isEmpty, judge, regionsOf } from './response.js';
import { swapIn } from './show.js';

/** Loaded with the first failure. */
let failures: typeof import('./failure.js') | undefined;
const loadFailures = async (): Promise<NonNullable<typeof failures>> =>
  (failures ??= await import('./failure.js'));

export interface Errand {
  outgoing: Outgoing;
  /** The form or link. What has no place in the page is shown after it. */
  source: Element;
  /** The person pressed the button, so they must see a failure of any kind. */
  isPersons?: boolean;
  /** Called when the request is over, however it went. */
  onAnswer?(): void;
}

/** Does what a submit or a click would, without leaving: the agent reads the region, and the person sees it. */
export async function sendInBackground(
  request: Request,
  errand: Errand,
  redactor: Redactor,
): Promise<unknown> {
  const { element, resultFrom, errorFrom, call } = request;
  const { outgoing, source } = errand;
  failures?.showNote(source);
  // The agent cannot call off what the person submitted.
  const signal = errand.isPersons ? undefined : call.signal;
  const response = await exchange(element, outgoing, redactor, signal)
    .catch(async (error: Error) => {
      if (errand.isPersons) (await loadFailures()).showNote(source, error.message);
      throw error;
    })
    .finally(errand.onAnswer);
  const { errors, failed } = await judge(response, request, redactor);
  if (failed) throw (await loadFailures()).showFailure(request, errand, response, errors, redactor);
  const oldErrors = liveRegions(element, errorFrom);
  if (outcomeText(oldErrors, redactor).text)
    (await loadFailures()).showErrors(source, oldErrors, [], response.url);
  if (isEmpty(response)) return undefined;
  if (response.body instanceof Blob)
    return (await import('./download.js')).offerDownload(response, response.body);

  const forms = outgoing.method === 'GET' ? [] : regionsOf(response, 'form');
  if (forms.length)
    (await import('../form/saved-values.js')).adoptSaved(
      source as HTMLFormElement,
      forms as HTMLFormElement[],
    );
  const [shown, fresh] = [liveRegions(element, resultFrom), regionsOf(response, resultFrom)];
  // Loading the POST's own address would repeat it, and loading this page again would lose a flash message.
  const canRevisit =
    outgoing.method === 'GET' ||
    ![outgoing.url, location].some(({ href }) => href.split('#')[0] === response.url);
  if (shown.length || !canRevisit) {
    const inPlace = outcomeText(swapIn(source, shown, fresh, response.url), redactor);
    // The region may stand in a closed drawer.
    return inPlace.text ? inPlace : responseText(fresh, response.url, redactor);
  }
  // The outcome is another page, so the person goes there.
  if (call.signal.aborted) return location.assign(response.url);
  call.context.navigate(response.url);
  call.leaving(redactor.url(response.url, redactor.unseen));
  return responseText(fresh, response.url, redactor);
}
