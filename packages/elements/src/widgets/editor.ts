// A rich-text or code editor is an editable region that copies its text into a hidden control.
import { attr, queryAll, type WaitForPage, type Widget } from '../markup/dom.js';
import { isHtml, parseHtml, plainText, sameText } from '../markup/same-text.js';
import { type Carrier, carrierOf, isReplaced } from './carrier.js';
import { keepingFocus, paste, selectAll, typeText } from './gestures.js';

const EDITABLE = '[contenteditable]:not([contenteditable=false],[contenteditable] *)';

/** An editor takes in a gesture within this time. Slower timers, such as a word count, are waited for only at the end. */
const GESTURE_MS = 250;

/** CodeMirror draws only the lines in view, so its whole text has to come from the library. */
interface CodeMirrorElement extends HTMLElement {
  CodeMirror?: { getValue(): string };
  cmView?: CodeMirrorTile;
  cmTile?: CodeMirrorTile;
}
interface CodeMirrorTile {
  view?: { state: { doc: object } };
}

/**
 * Finds each editor's element in the form, and the element that takes typing. They differ for a frame or CodeMirror
 * 5.
 */
function editablesIn(form: HTMLFormElement): [face: HTMLElement, editable: HTMLElement][] {
  return queryAll<HTMLElement>(form, `${EDITABLE},iframe,.CodeMirror`).flatMap(
    (face): [HTMLElement, HTMLElement][] => {
      const framed = (face as HTMLIFrameElement).contentDocument?.body;
      if (face.localName === 'iframe') return framed?.isContentEditable ? [[face, framed]] : [];
      const editable = face.matches('.CodeMirror')
        ? face.querySelector<HTMLElement>(`textarea,${EDITABLE}`)
        : face;
      // An editor may keep a second, unseen region for the clipboard.
      const isSpare = face.parentElement!.closest('.CodeMirror') || face.matches('[tabindex="-1"]');
      return editable && !isSpare ? [[face, editable]] : [];
    },
  );
}

function textIn({ CodeMirror }: CodeMirrorElement, editable: CodeMirrorElement): string {
  const whole = CodeMirror?.getValue() ?? (editable.cmTile ?? editable.cmView)?.view?.state.doc;
  return whole === undefined ? editable.innerText.trim() : String(whole);
}

export function findEditors(form: HTMLFormElement): Widget<HTMLElement>[] {
  const taken = new Set<Element>();
  return editablesIn(form).map(([face, editable], index) => {
    const get = (): string[] => [textIn(face, editable)];
    const find = (candidates: string, fits: (control: Carrier) => unknown): Carrier | undefined =>
      carrierOf(face, form, candidates, (control) => !taken.has(control) && fits(control));
    const carrier =
      find('input,textarea', ({ id }) => id && id === attr(face, 'input')) ??
      find('textarea,input[type=hidden]', (control) =>
        control.type === 'hidden'
          ? !control.value || sameText(get()[0]!, control.value)
          : isReplaced(control) && !/captcha/.test(control.name),
      );
    if (carrier) taken.add(carrier);
    const isCode = face.matches('.CodeMirror,.cm-content');
    const write = (text: string, html: string | undefined, wait: WaitForPage): Promise<void> =>
      keepingFocus(async () => {
        // The old text is deleted first, because pasted text would take on the formatting of what it replaces.
        for (const piece of text ? ['', text] : ['']) {
          selectAll(editable);
          // Editors learn of a new selection a moment later.
          await wait(GESTURE_MS);
          if (!piece || !paste(editable, piece, html)) typeText(editable, piece);
          await wait(GESTURE_MS);
        }
        // Some editors fill their text area only on submit, but `required` would stop the form before that.
        if (carrier?.localName === 'textarea' && !sameText(text, carrier.value)) carrier.value = html ?? text;
      });
    return {
      name: carrier?.name ?? attr(face, 'name') ?? (face.closest('form [id]')?.id || `text_${index + 1}`),
      controls: carrier ? [carrier] : [],
      face,
      get,
      isLate: true,
      schema: isCode ? {} : { note: 'Plain text, or HTML that starts with a block such as <p>' },
      set([text = ''], wait) {
        // An agent's HTML is used only if the browser can sanitise it. Otherwise it is entered as plain text.
        const html =
          !isCode && isHtml(text) && 'parseHTML' in Document ? parseHtml(text).body.innerHTML : undefined;
        return write(html ? plainText(html) : text, html, wait);
      },
      keep() {
        const [[text = ''], html] = [get(), isCode ? undefined : editable.innerHTML];
        return (wait) => write(text, html, wait);
      },
    };
  });
}
