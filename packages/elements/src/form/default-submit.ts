import { attr } from '../markup/dom.js';
import { isSecret } from '../markup/secrets.js';
import type { DefaultAction, Readers } from '../outcome/activation.js';
import type { Redactor } from '../outcome/redaction.js';
import type { Request } from '../sources/source.js';
import { controlsIn, nameOf } from './controls.js';
import { staysInTab, submissionOf } from './submission.js';

/** What becomes of a submit that none of the page's listeners took over. */
export function defaultSubmit(
  request: Request,
  form: HTMLFormElement,
  submitter: HTMLElement | null,
  isPersons: boolean,
  redactor: Redactor,
  readers?: Readers,
): DefaultAction {
  const { url, method, target } = submissionOf(form, submitter);
  if (method === 'DIALOG') return {};
  const controls = controlsIn(form);
  const hidden = controls.filter(
    (control) => control.type === 'hidden' && control.name !== attr(request.element, 'key'),
  );
  // Any long opaque value that the page does not show is treated as a token.
  for (const { value } of hidden)
    if (/^(?=.*\d)[^\s/]\S{15,}$/.test(value) && !document.body.textContent!.includes(value))
      redactor.add(value);

  const build =
    request.resultFrom && url.origin === location.origin ? readers?.formRequest(form, submitter) : undefined;
  if (method === 'GET') {
    const open = new Set(
      [submitter, ...controls.filter((control) => !hidden.includes(control) && !isSecret(control))].map(
        (control) => control && nameOf(control),
      ),
    );
    url.search = String(
      new URLSearchParams(
        [...new FormData(form, submitter)].filter(([name]) => open.has(name)) as string[][],
      ),
    );
  }
  return {
    url: staysInTab(target) ? url.href : undefined,
    send:
      build &&
      (async () => {
        return readers!.sendInBackground(
          request,
          { outgoing: await build(), source: form, isPersons },
          redactor,
        );
      }),
  };
}
