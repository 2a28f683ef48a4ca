import { closestDeep } from '../../composed-tree.js';
import { GATE_TAG, STAND_IN } from '../gates.js';
import { theme, THEME_PROPERTIES } from '../ui/theme.js';
import { dialogStyles } from './styles.js';

/** Inside these ancestors, the dialog would take no input, or a click in it would also press the ancestor. */
const UNFIT = 'a,button,label,summary,[inert],[aria-hidden=true],[aria-disabled=true],[contenteditable]';

/**
 * Opens `dialog` in the gate's shadow root or, where it could not be used there, in a stand-in with the
 * gate's theme. Returns the function that takes it down.
 */
export function openIn(gate: Element | undefined, dialog: HTMLDialogElement): () => void {
  if (gate && !closestDeep(gate, UNFIT)) {
    const close = open(gate, dialog);
    if (isShown(dialog)) return close;
    close();
  }
  const standIn = document.createElement(GATE_TAG);
  standIn.toggleAttribute(STAND_IN);
  if (gate) {
    const style = getComputedStyle(gate);
    for (const name of THEME_PROPERTIES) standIn.style.setProperty(name, style.getPropertyValue(name));
    standIn.classList.add(...gate.classList);
  }
  const close = open(document.body.appendChild(standIn), dialog);
  return () => {
    close();
    standIn.remove();
  };
}

export function isShown(dialog: HTMLDialogElement): boolean {
  return dialog.checkVisibility() && dialog.offsetHeight > 0;
}

function open(host: Element, dialog: HTMLDialogElement): () => void {
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [...new Set([theme, dialogStyles, ...root.adoptedStyleSheets])];
  root.append(dialog);
  dialog.showModal();
  return () => {
    // Closing gives the focus back to where it was.
    dialog.close();
    dialog.remove();
  };
}
