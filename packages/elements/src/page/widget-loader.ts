import { queryAll } from '../markup/dom.js';
import type { findWidgets } from '../widgets/index.js';

/** Matches the elements which suggest that a form has an editor, an enhanced select, a picker or a pair of lists. */
const SIGNS =
  '[contenteditable],iframe,.CodeMirror,[role=combobox],[role=listbox],[role=radio],[aria-haspopup=listbox],[aria-autocomplete],.flatpickr-input,select[style] + * ul,select[multiple][name$=_old],input[autocomplete=off] ~ [type=hidden][name$=id i]';

let finder: typeof findWidgets | undefined;

/** Returns the function that finds a form's widgets, once it has been loaded. */
export const widgetFinder = (): typeof finder => finder;

/** Starts loading the widgets' code if this form needs it. Returns nothing if there is no need to wait. */
export function loadWidgetsFor(form: HTMLFormElement): Promise<unknown> | undefined {
  if (finder || !queryAll(form, SIGNS).length) return undefined;
  return import('../widgets/index.js').then(({ findWidgets }) => (finder = findWidgets));
}
