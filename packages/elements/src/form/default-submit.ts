import type { DefaultAction, Readers } from '../outcome/activation.js';
import type { Errand } from '../outcome/background.js';
import type { Redactor } from '../outcome/redaction.js';
import type { Request } from '../sources/source.js';
import { controlsIn } from './controls.js';
import { staysInTab, submissionOf } from './submission.js';

/** What becomes of a submit that none of the page's listeners took over. */
export function defaultSubmit(
  request: Request,
  form: HTMLFormElement,
  submitter: HTMLElement | null,
  seen: string[],
  redactor: Redactor,
  readers?: Readers,
  errand?: Pick<Errand, 'isPersons' | 'onAnswer'>,
): DefaultAction {
  const { url, method, target } = submissionOf(form, submitter);
  if (method === 'DIALOG' || !url.protocol.startsWith('http')) return {};
  const hidden = controlsIn(form).filter(({ type, name }) => type === 'hidden' && !seen.includes(name));
  // Any long opaque value that the page does not show is treated as a token.
  for (const { value } of hidden)
    if (/^(?=.*\d)[^\s/]\S{15,}$/.test(value) && !document.body.textContent!.includes(value))
      redactor.add(value);

  const build =
    request.resultFrom && url.origin === location.origin ? readers?.formRequest(form, submitter) : undefined;
  if (method === 'GET') {
    const fields = new URLSearchParams([...new FormData(form, submitter)] as string[][]);
    url.search = String(fields);
    redactor.unseen = [...fields.keys()].filter((name) => !seen.includes(name));
  }
  return {
    url: staysInTab(target) ? url.href : undefined,
    send:
      build &&
      (async () =>
        readers!.sendInBackground(request, { outgoing: await build(), source: form, ...errand }, redactor)),
  };
}
