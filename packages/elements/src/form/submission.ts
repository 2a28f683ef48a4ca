import { attr, builtIn } from '../markup/dom.js';
import { TOKEN_NAME } from '../outcome/redaction.js';
import { controlsIn, nameOf, stateOf } from './controls.js';

/** Where and how a form goes with one of its buttons. */
export interface Submission {
  url: URL;
  method: string;
  enctype: string;
  target: string;
  validates: boolean;
}

export function submissionOf(form: HTMLFormElement, submitter?: HTMLElement | null): Submission {
  const setting = <K extends 'action' | 'method' | 'enctype' | 'target', B extends keyof HTMLButtonElement>(
    name: K,
    own: B,
  ): string =>
    submitter?.hasAttribute(`form${name}`)
      ? String((submitter as HTMLButtonElement)[own])
      : builtIn(form, name);
  return {
    url: new URL(setting('action', 'formAction'), document.baseURI),
    method: setting('method', 'formMethod').toUpperCase(),
    enctype: setting('enctype', 'formEnctype'),
    target:
      setting('target', 'formTarget') ||
      (document.querySelector<HTMLBaseElement>('base[target]')?.target ?? ''),
    validates: !builtIn(form, 'noValidate') && !submitter?.hasAttribute('formnovalidate'),
  };
}

export const staysInTab = (target: string): boolean => /^(_self|_top|_parent|)$/i.test(target);

/** All that decides what is sent, except tokens, which may rotate meanwhile. */
export function fingerprint(form: HTMLFormElement, submitter?: HTMLElement): string {
  const controls = controlsIn(form).filter(
    (control) =>
      control === submitter ||
      (nameOf(control) &&
        !control.matches('button,[type=submit]') &&
        !(control.type === 'hidden' && TOKEN_NAME.test(control.name))),
  );
  return JSON.stringify([
    submissionOf(form, submitter),
    controls.map((control) => [nameOf(control), stateOf(control), control.matches(':disabled')]),
  ]);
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

/** Pages lock their buttons on submit and count on being unloaded. Returns a function that unlocks them. */
export function noteButtons(form: HTMLFormElement): () => void {
  const open = controlsIn(form)
    .filter(({ type, disabled }) => type === 'submit' && !disabled)
    .map((button) => [button, button.value, ...button.childNodes] as const);
  return () => {
    for (const [button, value, ...children] of open)
      if (button.disabled) Object.assign(button, { disabled: false, value }).replaceChildren(...children);
  };
}
