import { rootOf } from '../page/live-page.js';
import { builtIn, closest, hasAttr } from '../markup/dom.js';

const FILLED = 'data-webmcp-filled';
const SUBMITTER = 'data-webmcp-submitter';
const marks = new WeakMap<Element, AbortController>();
let sheet: CSSStyleSheet | undefined;

/** Outlines a form that an agent filled in, until the form is submitted, reset or filled in again. */
export function markFilled(form: HTMLFormElement, filled: Element[], submitter?: Element): void {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(
      `:where([${FILLED}]){outline:2px dashed;outline-offset:8px}:where([${SUBMITTER}]:not(:focus)){outline:2px solid}`,
    );
  }
  const { adoptedStyleSheets } = rootOf(form);
  if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
  // The person has to check the values, so any `<details>` around them is opened.
  for (const element of [form, ...filled]) closest<Element>(element, 'details')?.setAttribute('open', '');
  builtIn(form, 'setAttribute').call(form, FILLED, '');
  builtIn(form, 'scrollIntoView').call(form, { block: 'nearest' });
  const mark = new AbortController();
  marks.set(form, mark);
  // The button is outlined but not focused, because a person who is typing would press it with their next space.
  submitter?.setAttribute(SUBMITTER, '');
  mark.signal.onabort = () => submitter?.removeAttribute(SUBMITTER);
  for (const type of ['submit', 'reset'])
    builtIn(form, 'addEventListener').call(form, type, () => unmark(form), { signal: mark.signal });
}

export function unmark(form: HTMLFormElement): void {
  marks.get(form)?.abort();
  builtIn(form, 'removeAttribute').call(form, FILLED);
}

/**
 * Sends `toolactivated` for a `<form toolname>` once it is filled in, as Chromium does for its own forms.
 * A host's own event comes as the call arrives, when the fields are still empty.
 */
export function announceFilled(form: HTMLFormElement, toolName: string): void {
  if (!hasAttr(form, 'toolname')) return;
  const host = document.modelContext instanceof EventTarget ? document.modelContext : window;
  host.dispatchEvent(Object.assign(new Event('toolactivated'), { toolName }));
}
