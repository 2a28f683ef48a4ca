import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Incoming } from '../http/message.js';
import type { Request } from '../sources/source.js';
import type { Errand } from './background.js';
import { pageError } from './page-error.js';
import type { Redactor } from './redaction.js';
import { liveRegions, outcomeText, responseText } from './regions.js';
import { isOk, regionsOf } from './response.js';
import { showErrors, showNote } from './show-failure.js';

export { showErrors, showNote };

/** Shows the person a failed background request, and returns what to tell the agent. */
export function showFailure(
  { element, errorFrom }: Request,
  { source, isPersons }: Errand,
  response: Incoming,
  errors: string,
  redactor: Redactor,
): ToolError {
  const failure = failureOf(response, errors, redactor);
  showErrors(
    source,
    liveRegions(element, errorFrom),
    errors ? regionsOf(response, errorFrom) : [],
    response.url,
  );
  // A style sheet may show a message only beside its own field.
  if (errors ? !outcomeText(liveRegions(element, errorFrom), redactor).text : isPersons)
    showNote(source, String(failure.details ?? failure.message));
  return failure;
}

/** What to tell the agent of a response that was judged a failure. */
export function failureOf(response: Incoming, errors: string, redactor: Redactor): ToolError {
  const { status, url } = response;
  const details = errors || wholeText(response, redactor) || undefined;
  if (!isOk(response)) {
    const advice =
      status < 500
        ? 'See details, and mend the input or tell the person.'
        : 'The action may have run: check before you repeat it.';
    return new ToolError(`The server answered ${status}. ${advice}`, { code: 'http_error', details });
  }
  if (errors) return pageError(errors);
  const path = redactor.text(new URL(url).pathname);
  return new ToolError(
    `The site answered with another page (${path}), perhaps to log in. The action may have run: ask the person to check.`,
    { details },
  );
}

/** What a response says as a whole. */
function wholeText(response: Incoming, redactor: Redactor): string {
  if (typeof response.body === 'string') return redactor.text(response.body).slice(0, 4000);
  const main = regionsOf(response, 'main');
  return responseText(main.length ? main : regionsOf(response, 'body'), response.url, redactor).text;
}
