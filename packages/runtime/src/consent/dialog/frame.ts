import { html, render } from 'lit/html.js';
import type { ConsentRequest } from '../request.js';
import type { Terms } from '../terms.js';
import { interpolate, type Locale } from '../ui/locale.js';
import { content } from './content.js';
import type { DialogStrings } from './strings.js';

/** Events of the dialog's own controls, which a form, a shortcut or a modal around it must not act on. */
const PRIVATE_EVENTS = ['click', 'pointerdown', 'mousedown', 'keydown', 'keyup', 'focusin'];

/** A new dialog for one request. Nothing is reused, so no state or press carries over to the next. */
export function createDialog(
  request: ConsentRequest,
  terms: Terms,
  locale: Locale<DialogStrings>,
): HTMLDialogElement {
  const { strings, lang } = locale;
  const site = html`<bdi>${location.host || location.protocol}</bdi>`;
  const remember = html`<label part="remember"><input type="checkbox"><span>${
    terms.remember === 'always' ? strings.rememberAlways : strings.rememberSession
  }</span></label>`;
  const holder = document.createElement('div');
  render(
    html`<dialog class="surface" part="dialog" role="alertdialog" aria-labelledby="heading" aria-describedby="site body" lang=${lang}>
<div class="top"><small id="site" part="site">${interpolate(strings.origin, () => site)}</small></div>
<div id="body">${content(request, terms, locale)}</div>
<div class="bottom"><small id="more" hidden>${strings.more}</small>${terms.remember && remember}
<div class="actions"><small role="timer" part="timer"></small>
<button part="decline" autofocus>${terms.decline ?? strings.decline}</button>
<button part="accept" class="primary">${terms.accept ?? strings.accept}</button></div></div></dialog>`,
    holder,
  );
  const dialog = holder.querySelector('dialog')!;
  for (const type of PRIVATE_EVENTS) dialog.addEventListener(type, (event) => event.stopPropagation());
  // A key held since the last dialog must not answer this one.
  dialog.addEventListener('keydown', (event) => {
    if (event.repeat && /^(Enter| |Escape)$/.test(event.key)) event.preventDefault();
  });
  return dialog;
}

/** Says so when there is more than fits, and lets the keyboard reach it. */
export function markOverflow(dialog: HTMLDialogElement): void {
  const scrolling = [...dialog.querySelectorAll<HTMLElement>('#body,dt,.value')].filter(
    (box) => box.scrollHeight > box.clientHeight + 2,
  );
  for (const box of scrolling) box.tabIndex = 0;
  dialog.querySelector<HTMLElement>('.bottom>#more')!.hidden = !scrolling.length;
}
