// A reply is lost if its page unloads first. So a navigation that a call causes is cancelled, and then repeated exactly
// once the reply is on its way.
import { type Submission, submissionOf } from '../page/submission.js';
import { attr } from '../markup/dom.js';
import { rootOf } from '../page/live-page.js';
import { afterListeners } from './after-listeners.js';
import { wrapMethod } from './wrap.js';

/** A form at the moment when the browser took its values. */
export interface Submitted extends Submission {
  form: HTMLFormElement;
  data: FormData;
}

/** A navigation to another document that has yet to start. */
export interface Departure {
  url: URL;
  method: string;
  /** Starts the navigation. */
  start(): void;
}

export interface NavigationListener {
  /** Called after the page's listeners have allowed a submit. Returning true cancels the submit. */
  takesOver(submitted: Submitted): boolean;
  onSubmitted(submitted: Submitted): void;
  onDeparture(departure: Departure): void;
  onDownload(name: string): void;
}

/**
 * Reports each navigation that `source` or the page's script starts to `listener`, and cancels it where it can be
 * repeated.
 */
export function holdNavigations(source: Element, signal: AbortSignal, listener: NavigationListener): void {
  let latest: Submitted | undefined;
  watchSubmissions(source, signal, (submitted) => listener.onSubmitted((latest = submitted)));
  offerSubmits(source, signal, listener);
  if (!window.navigation) return;

  // A navigation that a router intercepts stays on this page, so it is left alone.
  const routed = new WeakSet<Event>();
  wrapMethod(NavigateEvent.prototype, 'intercept', signal, (intercept, values, event) => {
    routed.add(event);
    return intercept(...values);
  });
  const onNavigate = (event: NavigateEvent): void => {
    const { destination, downloadRequest, formData, userInitiated } = event;
    const url = new URL(destination.url);
    if (event.defaultPrevented || routed.has(event) || destination.sameDocument) return;
    if (userInitiated && !latest) return;
    if (downloadRequest !== null)
      return listener.onDownload(downloadRequest || url.pathname.split('/').pop()!);
    if (!url.protocol.startsWith('http')) return;
    const submitted = latest;
    const canRepeat = event.cancelable && event.navigationType !== 'traverse' && (!formData || submitted);
    if (canRepeat) event.preventDefault();
    const start = (): void => (formData ? submitAgain(submitted!) : goAgain(event, submitted?.form));
    listener.onDeparture({ url, method: formData ? 'POST' : 'GET', start: canRepeat ? start : () => {} });
  };
  navigation.addEventListener('navigate', onNavigate, { signal });
}

/**
 * Lets the listener cancel the submit event itself. Cancelling only its navigation would leave a program that
 * drives the browser waiting for a page that never loads.
 */
function offerSubmits(source: Element, signal: AbortSignal, listener: NavigationListener): void {
  const offer = (event: SubmitEvent): void => {
    if (event.defaultPrevented) return;
    const form = event.target as HTMLFormElement;
    const data = new FormData(form, event.submitter);
    if (listener.takesOver({ ...submissionOf(form, event.submitter), form, data })) event.preventDefault();
  };
  const onSubmit = (event: Event): void => afterListeners(event, signal, () => offer(event as SubmitEvent));
  rootOf(source).addEventListener('submit', onSubmit, { capture: true, signal });
}

/** Describes the navigation that a submit would have started. The query of a GET is encoded in UTF-8. */
export function departureOf(submitted: Submitted): Departure {
  const { method, data } = submitted;
  const url = new URL(submitted.url);
  if (method === 'GET') url.search = String(new URLSearchParams(data as unknown as string[][]));
  return { url, method, start: () => submitAgain(submitted) };
}

/** Reports each real submission. `new FormData(form)` fires `formdata` too, so other such events are ignored. */
function watchSubmissions(
  source: Element,
  signal: AbortSignal,
  onSubmitted: (submitted: Submitted) => void,
): void {
  let submit: SubmitEvent | undefined;
  let submitting: HTMLFormElement | undefined;
  wrapMethod(HTMLFormElement.prototype, 'submit', signal, (original, _, form) => {
    submitting = form;
    try {
      return original();
    } finally {
      submitting = undefined;
    }
  });
  const onFormData = (event: FormDataEvent): void => {
    const [form, data] = [event.target as HTMLFormElement, event.formData];
    const isDone = submit?.isTrusted && !submit.eventPhase && !submit.defaultPrevented;
    if (form !== submitting && !isDone) return;
    const submission = submissionOf(form, form === submitting ? undefined : submit!.submitter);
    if (isDone) submit = undefined;
    // The page's listeners may still add entries.
    afterListeners(event, signal, () => onSubmitted({ ...submission, form, data }));
  };
  const options = { capture: true, signal };
  for (const root of new Set([document, rootOf(source)])) {
    root.addEventListener('submit', (event) => (submit = event as SubmitEvent), options);
    root.addEventListener('formdata', onFormData as EventListener, options);
  }
}

function copyAttributes(from: Element | null | undefined, to: Element, names: string[]): void {
  for (const name of names) {
    const value = from && attr(from, name);
    if (value) to.setAttribute(name, value);
  }
}

/**
 * Submits a temporary form with the entries that the browser took from the real one. Submitting the real form again
 * would rerun the page's listeners, and they may have cleared or disabled its fields since.
 */
function submitAgain({ form, data, url, method, enctype }: Submitted): void {
  const standIn = Object.assign(document.createElement('form'), { method, enctype, target: '_self' });
  standIn.action = url.href;
  copyAttributes(form, standIn, ['accept-charset', 'rel']);
  const fields = document.createDocumentFragment();
  for (const [name, value] of data) {
    const field = fields.appendChild(Object.assign(document.createElement('input'), { name }));
    if (typeof value === 'string') Object.assign(field, { type: 'hidden', value });
    else {
      const transfer = new DataTransfer();
      if (value.name) transfer.items.add(value);
      Object.assign(field, { type: 'file', files: transfer.files });
    }
  }
  standIn.append(fields);
  // The closed shadow root keeps the temporary form's events from the page's listeners.
  const holder = Object.assign(document.createElement('div'), { hidden: true });
  holder.attachShadow({ mode: 'closed' }).append(standIn);
  document.documentElement.append(holder);
  HTMLFormElement.prototype.submit.call(standIn);
  setTimeout(() => holder.remove(), 1000);
}

function goAgain(
  { navigationType, destination, sourceElement }: NavigateEvent,
  form?: HTMLFormElement,
): void {
  if (navigationType === 'reload') return location.reload();
  if (navigationType === 'replace' && !sourceElement) return location.replace(destination.url);
  const link = Object.assign(document.createElement('a'), { href: destination.url, target: '_self' });
  copyAttributes(form ?? sourceElement, link, ['rel', 'referrerpolicy', 'ping']);
  link.click();
}
