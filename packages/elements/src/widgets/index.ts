// The widgets that work with no code from the author. A page loads this only if one of its forms shows signs of one.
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
  // An editor's toolbar has lists of its own, and a date picker's input is not a search box.
  const toolbars = [...form.querySelectorAll('[role=toolbar],[role=application]')];
  const taken = [...toolbars, ...known.flatMap(({ face, controls }) => [face, ...controls])];
  return [...known, ...findAriaChoices(form, taken)].filter(({ face }) => !closest(face, IGNORED));
}
