import { attr, builtIn } from '../markup/dom.js';
import { CAPTCHA_NAME } from '../markup/form-schema.js';
import { controlType, isFreeText, TOKEN_NAME } from '../markup/control-kinds.js';
import { mayBeToken, type Redactor } from '../page/redaction.js';
import { submissionOf } from '../page/submission.js';
import type { Submitted } from '../watch/navigations.js';
import type { RequestSignature } from '../watch/requests.js';
import { controlName, controlsIn, stateOf } from './controls.js';

/** Serialises everything that decides what a form sends, except tokens, which a page may renew at any time. */
export function fingerprint(form: HTMLFormElement): string {
  const controls = controlsIn(form).filter(
    ({ name }) => name && !TOKEN_NAME.test(name) && !CAPTCHA_NAME.test(name),
  );
  const states = controls.map((control) => [
    controlName(control),
    stateOf(control),
    attr(control, 'formaction'),
  ]);
  return JSON.stringify([submissionOf(form), states]);
}

/** Adds the `agent-field` for one submission. Returns a function that takes it out again. */
export function addAgentField(form: HTMLFormElement, tool: Element): () => void {
  const name = attr(tool, 'agent-field');
  if (!name) return () => {};
  const existing = controlsIn(form).find((control) => control.type === 'hidden' && control.name === name);
  const field = existing ?? Object.assign(document.createElement('input'), { type: 'hidden', name });
  const { value } = field;
  field.value = 'true';
  if (!existing) builtIn(form, 'append').call(form, field);
  return () => (existing ? (field.value = value) : field.remove());
}

/** Notes which submit buttons are enabled. Returns a function that restores any that the page disables on submit. */
export function noteButtons(form: HTMLFormElement): () => void {
  const open = controlsIn(form)
    .filter(({ type, disabled }) => type === 'submit' && !disabled)
    .map((button) => [button, button.value, ...button.childNodes] as const);
  return () => {
    for (const [button, value, ...children] of open)
      if (button.disabled) Object.assign(button, { disabled: false, value }).replaceChildren(...children);
  };
}

/**
 * Describes how to recognise a request that sends this form. Very short values are left out, as any request may
 * contain them.
 */
export function signatureOf(form: HTMLFormElement, submitter?: HTMLElement | null): RequestSignature {
  const { url } = submissionOf(form, submitter);
  const typed = controlsIn(form).filter((control) => isFreeText(controlType(control)));
  return {
    address: url.origin + url.pathname,
    values: typed.map(({ value }) => String(value ?? '')).filter(({ length }) => length > 2),
  };
}

/** Tells the redactor about the fields that are not in `seen`, because a reply's address or text could reveal them. */
export function hideUnseen({ form, data, method }: Submitted, seen: string[], redactor: Redactor): void {
  const hidden = controlsIn(form).filter(({ type, name }) => type === 'hidden' && !seen.includes(name));
  for (const { name, value } of hidden) if (mayBeToken(name, value)) redactor.add(value);
  if (method === 'GET') redactor.unseen = [...data.keys()].filter((name) => !seen.includes(name));
}
