// Values are tested on a detached copy of the control, so that the page never sees an invalid one.
import { isTooSlow, TOO_SLOW } from '../../../runtime/src/call/input/pattern.js';
import { attr, hasAttr, numberAttr } from '../markup/dom.js';
import { controlType, isFreeText } from '../markup/control-kinds.js';
import { compiles } from '../markup/value-schema.js';
import type { Control, State } from './controls.js';

/** These attributes decide which values an input accepts. */
const CONSTRAINTS = ['type', 'min', 'max', 'step', 'pattern', 'multiple', 'value'];

/**
 * Says why a person could not enter this value in the control, if they could not. The check ignores `novalidate`,
 * because the tool's schema still promises these constraints.
 */
export function constraintIssue(control: Control, state: State): string | undefined {
  const type = controlType(control);
  if (typeof state !== 'string' || (!state && type !== 'color' && type !== 'range')) return undefined;
  const text = type === 'textarea' ? state.replace(/\r\n?/g, '\n') : state;
  if (!text.isWellFormed()) return 'This text has a broken Unicode character.';
  // Browsers check the length only of text that a person typed, so it is checked by hand here.
  const [min = 0, max = -1] = isFreeText(type)
    ? ['minlength', 'maxlength'].map((name) => numberAttr(control, name))
    : [];
  if (max >= 0 && text.length > max) return `Use at most ${max} characters. An emoji counts as two.`;
  if (text.length < min) return `Use at least ${min} characters.`;
  const constraints = CONSTRAINTS.filter((name) => hasAttr(control, name));
  // The probe below would drop line breaks, which a text area or an unconstrained custom element may hold.
  if (
    type === 'textarea' ||
    !(control instanceof HTMLInputElement || constraints.some((name) => name !== 'value'))
  )
    return undefined;

  const pattern = `^(?:${attr(control, 'pattern')})$`;
  if (hasAttr(control, 'pattern') && compiles(pattern, 'v') && isTooSlow(pattern, 'v', text)) return TOO_SLOW;

  // Browsers silently alter some values: they drop line breaks, clamp a range and clear a date that does not exist.
  const probe = document.createElement('input');
  for (const name of constraints) probe.setAttribute(name, attr(control, name)!);
  probe.value = text;
  const kept = probe.value;
  if (isUnaltered(probe, type, text)) return probe.validationMessage || undefined;
  return `The field cannot hold this value${kept && `: it would become ${JSON.stringify(kept)}`}. Follow its schema.`;
}

/** Whether the input still holds `text`, apart from the browser's harmless rewriting of such a value. */
function isUnaltered({ value, multiple }: HTMLInputElement, type: string, text: string): boolean {
  if (isFreeText(type)) return value === (multiple ? text.replace(/ *, */g, ',') : text);
  if (type === 'range') return Number(value) === parseFloat(text);
  return type === 'color' ? value === text.toLowerCase() : value !== '';
}
