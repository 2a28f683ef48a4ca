import { queryAll } from '../markup/dom.js';
import type { findWidgets } from '../widgets/index.js';

/** What a form with an editor, an enhanced select, a picker or a pair of lists has in it. */
const SIGNS =
  '[contenteditable],iframe,.CodeMirror,[role=combobox],[role=listbox],[role=radio],[aria-haspopup=listbox],[aria-autocomplete],.flatpickr-input,select[style] + * ul,select[multiple][name$=_old],input[autocomplete=off] ~ [type=hidden][name$=id i]';

let finder: typeof findWidgets | undefined;

/** The function that finds a form's widgets, once a form on the page has needed it. */
export const widgetFinder = (): typeof finder => finder;

/** Starts to load the widgets' code, if this form needs it and it has not come yet. */
export function loadWidgetsFor(form: HTMLFormElement): Promise<unknown> | undefined {
  if (finder || !queryAll(form, SIGNS).length) return undefined;
  return import('../widgets/index.js').then(({ findWidgets }) => (finder = findWidgets));
}
