import { builtIn, closest } from '../markup/dom.js';

/** Where and how a form is sent when one particular button is pressed. */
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

/**
 * Whether Turbo or htmx handles this form's or link's navigation. They replace the page without a navigation that
 * could be caught in time, so they have to be recognised by name.
 */
export function isBoosted(source: Element): boolean {
  const isTurbos = 'Turbo' in window && !closest(source, '[data-turbo=false],turbo-frame,[data-turbo-frame]');
  const isHtmxs = closest(source, '[hx-boost=true],[data-hx-boost=true],[hx-boost\\:inherited=true]');
  return Boolean(closest(source, 'form,a[href]') === source && (isTurbos || isHtmxs));
}
