import { attr, builtIn, keyword, type MarkupElement, matches, type Page } from './dom.js';

const SECRET_AUTOCOMPLETE = /cc-|password|one-time-code/;
const SECRET_NAME =
  /pass(w(or)?d|code|phrase)(?!.*(mail|user_?name)_$)|^_(user_)?pass\d?_$|(card|_cc)_?(num|no_|exp|code)|credit_?card_$|_(pwd_|cv[vc]|csc_|t?otp_|exp_(month|year))|(security|verification|one_?time|2fa|mfa|factor|recovery|sms|auth)_?code/;
const FREE_TEXT = /^(text|textarea|email|url|tel|search)$/;
const INPUT_TYPES =
  /^(hidden|password|file|checkbox|radio|submit|image|reset|button|number|range|color|date|time|datetime-local|month|week|email|url|tel|search)$/;
const HIDING = '[hidden],[inert],[aria-hidden=true]';
/** What a person can open or move on to. */
const SECTION =
  'details,dialog,fieldset,section,[popover],[role=tabpanel],[data-step],.step,.tab-pane,:has(button,h1,h2,h3,h4)';

/** A "show password" button turns the field into plain text, which must not make it public. */
const seenSecret = new WeakSet<MarkupElement>();

/** An input's type as browsers read it, else the tag. A custom element counts as an input. */
export function typeOf(control: MarkupElement): string {
  const tag = control.localName;
  const type = keyword(control, 'type');
  if (tag === 'button') return type === 'button' || type === 'reset' ? type : 'submit';
  if (tag !== 'input' && !tag.includes('-')) return tag;
  if (tag !== 'input' && 'checked' in control && type !== 'radio') return 'checkbox';
  return INPUT_TYPES.test(type) ? type : 'text';
}

export function isFreeText(type: string): boolean {
  return FREE_TEXT.test(type);
}

/** Passwords, card fields, one-time codes and files: only the person may see or fill them. */
export function isSecret(control: MarkupElement, type: string = typeOf(control)): boolean {
  const words = `_${attr(control, 'name')}_`.replace(/([a-z])(?=[A-Z])/g, '$1_').replace(/[\W_]+/g, '_');
  if (
    type === 'password' ||
    type === 'file' ||
    SECRET_AUTOCOMPLETE.test(keyword(control, 'autocomplete')) ||
    (!/checkbox|radio|submit|button/.test(type) && SECRET_NAME.test(words.toLowerCase()))
  )
    seenSecret.add(control);
  return seenSecret.has(control);
}

/**
 * Whether a text field is hidden on its own, and not as part of a tab or a later step.
 * `neighbours` are the controls before and after it: a wrapper that holds one is not the field's own.
 */
export function isHoneypot(
  control: MarkupElement,
  neighbours: (MarkupElement | undefined)[],
  page: Page,
): boolean {
  // Traps are taken out of the tab order, and some come in pairs.
  const untabbable = attr(control, 'tabindex') === '-1';
  for (let box: MarkupElement | null = control; box && !matches(box, 'form'); box = box.parentElement) {
    if (!untabbable && neighbours.some((other) => other && builtIn(box!, 'contains').call(box, other))) break;
    if (matches(box, HIDING) || page.isStyledAway(box)) return untabbable || !matches(box, SECTION);
  }
  return false;
}

/** Whether a field's value must not be shown in a schema, though an agent may fill the field in. */
export function isPrivateName(name: string): boolean {
  return /(^|[^a-z])(ssn|iban|api_?key|pin|token|secret)($|[^a-z])|비밀번호|주민/i.test(name);
}

/** Hidden fields that frameworks rotate to guard a form. */
export const TOKEN_NAME: RegExp =
  /[cx]srf|authenticity|verificationtoken|(^|[[_])_token|^(form_?)?token$|(?<!an)nonce|viewstate|eventvalidation|form_?key|sesskey/i;
