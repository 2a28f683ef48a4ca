// Why a person could not type a value into a control, found out without touching it.
import { isTooSlow, TOO_SLOW } from '../../../runtime/src/call/input/pattern.js';
import { attr, hasAttr, numberAttr } from '../markup/dom.js';
import { isFreeText, controlType } from '../markup/control-kinds.js';
import { compiles } from '../markup/value-schema.js';
import type { Control, State } from './controls.js';

/** What decides which values an input takes. */
const CONSTRAINTS = ['type', 'min', 'max', 'step', 'pattern', 'multiple', 'value'];

/** Why a person could not type this, or the schema does not allow it. `novalidate` does not lift the schema. */
export function constraintIssue(control: Control, state: State): string | undefined {
  const type = controlType(control);
  if (typeof state !== 'string' || (!state && type !== 'color' && type !== 'range')) return undefined;
  const text = type === 'textarea' ? state.replace(/\r\n?/g, '\n') : state;
  if (!text.isWellFormed()) return 'This text has a broken Unicode character.';
  // Browsers check lengths only for what a person typed.
  const [min = 0, max = -1] = isFreeText(type)
    ? ['minlength', 'maxlength'].map((name) => numberAttr(control, name))
    : [];
  if (max >= 0 && text.length > max) return `Use at most ${max} characters. An emoji counts as two.`;
  if (text.length < min) return `Use at least ${min} characters.`;
  const constraints = CONSTRAINTS.filter((name) => hasAttr(control, name));
  // A custom element that states no constraint may hold many lines.
  if (
    type === 'textarea' ||
    !(control instanceof HTMLInputElement || constraints.some((name) => name !== 'value'))
  )
    return undefined;

  const pattern = `^(?:${attr(control, 'pattern')})$`;
  if (hasAttr(control, 'pattern') && compiles(pattern, 'v') && isTooSlow(pattern, 'v', text)) return TOO_SLOW;

  // A browser silently mends some values: it drops line breaks, clamps a range and blanks a date that does not exist.
  const probe = document.createElement('input');
  for (const name of constraints) probe.setAttribute(name, attr(control, name)!);
  probe.value = text;
  const kept = probe.value;
  // The probe's own reason spares the page's listeners a bad value.
  if (isUnaltered(probe, type, text)) return probe.validationMessage || undefined;
  return `The field cannot hold this value${kept && `: it would become ${JSON.stringify(kept)}`}. Follow its schema.`;
}

/** Whether the input still holds `text`, apart from the browser's harmless rewriting of such a value. */
function isUnaltered({ value, multiple }: HTMLInputElement, type: string, text: string): boolean {
  if (isFreeText(type)) return value === (multiple ? text.replace(/ *, */g, ',') : text);
  if (type === 'range') return Number(value) === parseFloat(text);
  return type === 'color' ? value === text.toLowerCase() : value !== '';
}
