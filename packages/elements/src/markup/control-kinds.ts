import { isEnteredSecret, namesSecret } from '../../../runtime/src/secret-names.js';
import { attr, builtIn, keywordAttr, type MarkupElement, matches, type PageLookups } from './dom.js';

const SECRET_AUTOCOMPLETE = /cc-|password|one-time-code/;
const FREE_TEXT = /^(text|textarea|email|url|tel|search)$/;
const INPUT_TYPES =
  /^(hidden|password|file|checkbox|radio|submit|image|reset|button|number|range|color|date|time|datetime-local|month|week|email|url|tel|search)$/;
const HIDING = '[hidden],[inert],[aria-hidden=true]';
/** Containers that are hidden only until the person opens them or reaches that step. */
const SECTION =
  'details,dialog,fieldset,section,[popover],[role=tabpanel],[data-step],.step,.tab-pane,:has(button,h1,h2,h3,h4)';

/** A control stays secret once it was, because a "show password" button changes its type to text. */
const seenSecret = new WeakSet<MarkupElement>();

/**
 * Returns an input's type as browsers read it, or the tag of any other control. A custom element counts as an
 * input.
 */
export function controlType(control: MarkupElement): string {
  const tag = control.localName;
  const type = keywordAttr(control, 'type');
  if (tag === 'button') return type === 'button' || type === 'reset' ? type : 'submit';
  if (tag !== 'input' && !tag.includes('-')) return tag;
  if (tag !== 'input' && 'checked' in control && type !== 'radio') return 'checkbox';
  return INPUT_TYPES.test(type) ? type : 'text';
}

export function isFreeText(type: string): boolean {
  return FREE_TEXT.test(type);
}

/** Whether a control is a password, card field, one-time code or file, which only the person may see or fill in. */
export function isSecret(control: MarkupElement, type: string = controlType(control)): boolean {
  if (
    type === 'password' ||
    type === 'file' ||
    SECRET_AUTOCOMPLETE.test(keywordAttr(control, 'autocomplete')) ||
    (!/checkbox|radio|submit|button/.test(type) && isEnteredSecret(attr(control, 'name') ?? ''))
  )
    seenSecret.add(control);
  return seenSecret.has(control);
}

/** Whether the value of a field of this name is never shown to an agent, even if the agent may fill the field. */
export function isPrivateName(name: string): boolean {
  return namesSecret(name) || /token\W*$/i.test(name);
}

/**
 * Whether a text field is a hidden trap for bots, as opposed to part of a closed tab or a later step. `neighbours`
 * are the controls before and after it. A wrapper that also hides one of them is taken for such a section.
 */
export function isHoneypot(
  control: MarkupElement,
  neighbours: (MarkupElement | undefined)[],
  page: PageLookups,
): boolean {
  // Traps are often out of the tab order, and then count even if they share a wrapper, because some come in pairs.
  const untabbable = attr(control, 'tabindex') === '-1';
  for (let box: MarkupElement | null = control; box && !matches(box, 'form'); box = box.parentElement) {
    if (!untabbable && neighbours.some((other) => other && builtIn(box!, 'contains').call(box, other))) break;
    if (matches(box, HIDING) || page.isStyledAway(box)) return untabbable || !matches(box, SECTION);
  }
  return false;
}

/** Matches the names of the hidden fields in which frameworks keep CSRF tokens and view state. */
export const TOKEN_NAME: RegExp =
  /[cx]srf|authenticity|verificationtoken|(^|[[_])_token|^(form_?)?token$|(?<!an)nonce|viewstate|eventvalidation|form_?key|sesskey/i;
