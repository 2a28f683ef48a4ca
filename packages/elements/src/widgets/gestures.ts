// These functions imitate a person's mouse and keyboard, with the events that widgets listen for.

const BUBBLES = { bubbles: true, cancelable: true, composed: true };

export function click(element: Element, type: 'click' | 'dblclick' = 'click'): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const init = {
    ...BUBBLES,
    view: window,
    clientX: x + width / 2,
    clientY: y + height / 2,
    pointerType: 'mouse',
    detail: 1,
  };
  for (const step of [
    'pointerover',
    'mouseover',
    'mousemove',
    'pointerdown',
    'mousedown',
    'pointerup',
    'mouseup',
    type,
  ])
    element.dispatchEvent(new PointerEvent(step, init));
}

/** Presses a key, and returns false if the page cancelled it. `keyCode` is for older widgets. */
export function pressKey(element: Element, key: string, keyCode: number, more?: KeyboardEventInit): boolean {
  const init = { ...BUBBLES, key, keyCode, which: keyCode, ...more };
  const isFree = element.dispatchEvent(new KeyboardEvent('keydown', init));
  element.dispatchEvent(new KeyboardEvent('keyup', init));
  return isFree;
}

export function selectAll(element: HTMLElement): void {
  element.focus({ preventScroll: true });
  if ('select' in element) (element as HTMLInputElement).select();
  else element.ownerDocument.getSelection()!.selectAllChildren(element);
  // An editor that renders only part of a long text tracks its own selection, so it needs the shortcut too.
  pressKey(element, 'a', 65, /Mac|iP/.test(navigator.platform) ? { metaKey: true } : { ctrlKey: true });
}

/** Pastes over the selection, and says whether the page took the text itself. */
export function paste(element: HTMLElement, text: string, html?: string): boolean {
  const { DataTransfer, ClipboardEvent } = element.ownerDocument.defaultView!;
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  if (html) clipboardData.setData('text/html', html);
  if (!element.dispatchEvent(new ClipboardEvent('paste', { ...BUBBLES, clipboardData }))) return true;
  if (!html) return false;
  // Some editors, such as Trix, take markup only from the event that a browser fires next.
  const init = { ...BUBBLES, inputType: 'insertFromPaste', dataTransfer: clipboardData };
  return !element.dispatchEvent(new InputEvent('beforeinput', init));
}

/** Types over the selection through the browser's own editing, which fires the events that a keyboard would. */
export function typeText(element: HTMLElement, text: string): void {
  const inputType = text ? 'insertText' : 'deleteContentBackward';
  if (!text && !pressKey(element, 'Backspace', 8)) return;
  if (element.dispatchEvent(new InputEvent('beforeinput', { ...BUBBLES, inputType, data: text || null })))
    element.ownerDocument.execCommand(text ? 'insertText' : 'delete', false, text);
}

/** Replaces what is in a text box, for a mask that ignores or garbles a value which is simply set. */
export function retype(box: HTMLElement, text: string): void {
  selectAll(box);
  typeText(box, '');
  selectAll(box);
  if (text && !paste(box, text)) typeText(box, text);
  pressKey(box, 'End', 35);
}

/** Runs `work`, which moves the focus, and then gives the focus back to where the person had it. */
export async function keepingFocus<T>(work: () => T | Promise<T>): Promise<T> {
  const focused = document.activeElement as HTMLElement | null;
  try {
    return await work();
  } finally {
    (document.activeElement as HTMLElement | null)?.blur();
    focused?.focus({ preventScroll: true });
  }
}
