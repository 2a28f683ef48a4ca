import type { ConsentRequest } from '../request.js';
import type { Terms } from '../terms.js';
import { interpolate, type Locale } from '../ui/locale.js';
import { content } from './content.js';
import { element } from './element.js';
import type { DialogStrings } from './strings.js';

/** Events of the dialog's own controls, which a form, a shortcut or a modal around it must not act on. */
const PRIVATE_EVENTS = ['click', 'pointerdown', 'mousedown', 'keydown', 'keyup', 'focusin'];

export interface Frame {
  dialog: HTMLDialogElement;
  accept: HTMLElement;
  decline: HTMLElement;
  /** The "remember" box. It is put in the dialog only if the page lets an approval be remembered. */
  checkbox: HTMLInputElement;
  timer: HTMLElement;
  /** Shows the hint to scroll if some content does not fit, and makes the boxes that scroll focusable. */
  markOverflow(): void;
}

/** A new dialog for one request. Nothing is reused, so no state or press carries over to the next. */
export function createFrame(request: ConsentRequest, terms: Terms, locale: Locale<DialogStrings>): Frame {
  const { strings, lang } = locale;
  const site = interpolate(strings.origin, () => element('bdi', {}, location.host));
  const more = element('small', { id: 'more' }, strings.more);
  const checkbox = element('input', { type: 'checkbox' });
  const choice = terms.remember === 'always' ? strings.rememberAlways : strings.rememberSession;
  const timer = element('small', { role: 'timer', part: 'timer' });
  const decline = element('button', { part: 'decline' }, terms.decline ?? strings.decline);
  const accept = element('button', { part: 'accept', class: 'primary' }, terms.accept ?? strings.accept);
  const dialog = element(
    'dialog',
    {
      class: 'surface',
      part: 'dialog',
      role: 'alertdialog',
      'aria-labelledby': 'heading',
      'aria-describedby': 'site body',
      lang,
    },
    element('small', { id: 'site', part: 'site' }, site),
    element('div', { id: 'body' }, content(request, terms, locale)),
    element(
      'div',
      { id: 'answer' },
      more,
      terms.remember && element('label', { part: 'remember' }, checkbox, element('span', {}, choice)),
      element('div', { id: 'actions' }, timer, decline, accept),
    ),
  );
  for (const type of PRIVATE_EVENTS) dialog.addEventListener(type, (event) => event.stopPropagation());
  dialog.addEventListener('keydown', (event) => {
    const { key, repeat } = event;
    // A key held since the last dialog must not answer this one, and the browser's Escape may close the page's modal too.
    if (key === 'Escape' || (repeat && (key === 'Enter' || key === ' '))) event.preventDefault();
    if (key === 'Escape' && !repeat) dialog.close();
  });
  const markOverflow = (): void => {
    more.hidden = true;
    const boxes = [...dialog.querySelectorAll<HTMLElement>('#body,dt,.value')];
    const scrolling = boxes.filter((box) => box.scrollHeight > box.clientHeight + 2);
    for (const box of scrolling) box.tabIndex = 0;
    more.hidden = !scrolling.length;
  };
  return { dialog, accept, decline, checkbox, timer, markOverflow };
}
