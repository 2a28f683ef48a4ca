import { attr } from '../markup/dom.js';
import { isSecret } from '../markup/secrets.js';
import { TOKEN_NAME } from '../outcome/redaction.js';
import { type Control, controlsIn, isSame, nameOf, stateOf } from './controls.js';
import { undoFill } from './undo.js';

/** Equal for two renderings of one form. */
function identity(form: HTMLFormElement): string {
  const isFixed = ({ type, name }: Control): boolean =>
    /^(hidden|radio|checkbox)$/.test(type) && !TOKEN_NAME.test(name);
  return JSON.stringify([
    attr(form, 'action'),
    controlsIn(form).map((control) => [nameOf(control), isFixed(control) && control.value]),
  ]);
}

/**
 * After a POST, the server's rendering of the form holds what it saved. The page takes those values,
 * as it would by loading, or else the next call would write the old ones back.
 */
export function adoptSaved(form: HTMLFormElement, rendered: HTMLFormElement[]): void {
  const own = identity(form);
  const saved = rendered.find((other) => identity(other) === own);
  if (!saved) return;
  const twins = controlsIn(saved);
  const sent = controlsIn(form).map(stateOf);
  undoFill(form);
  controlsIn(form).forEach((control, index) => {
    const twin = twins[index];
    if (!twin || isSecret(control) || control.type === 'hidden' || !isSame(stateOf(twin), sent[index]))
      return;
    if (control instanceof HTMLSelectElement) {
      for (const option of control.options)
        option.selected = (sent[index] as string[]).includes(option.value);
    } else if (typeof sent[index] === 'boolean') control.checked = twin.checked;
    else if (twin.value) control.value = twin.value;
  });
}
