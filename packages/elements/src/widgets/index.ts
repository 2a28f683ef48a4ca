// This is the entry of the widgets' chunk. A page loads it only if one of its forms seems to have a widget.
import { closest, IGNORED, type PageLookups, type Widget } from '../markup/dom.js';
import { findAriaChoices } from './aria-choice.js';
import { findDatePickers } from './date-picker.js';
import { findEditors } from './editor.js';
import { findEnhancedSelects } from './enhanced-select.js';
import { findTwoLists } from './two-lists.js';

export { keepingFocus, retype } from './gestures.js';

export function findWidgets(form: HTMLFormElement, page: PageLookups): Widget<HTMLElement>[] {
  const known = [findEditors, findEnhancedSelects, findDatePickers, findTwoLists].flatMap((find) =>
    find(form, page),
  );
  // An editor's toolbar and a date picker's input look like ARIA choices, so they are excluded.
  const toolbars = [...form.querySelectorAll('[role=toolbar],[role=application]')];
  const taken = [...toolbars, ...known.flatMap(({ face, controls }) => [face, ...controls])];
  return [...known, ...findAriaChoices(form, taken)].filter(({ face }) => !closest(face, IGNORED));
}
