import { builtIn } from '../markup/dom.js';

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
