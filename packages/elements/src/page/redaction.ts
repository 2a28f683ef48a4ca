import { namesSecret, nameWords } from '../../../runtime/src/secret-names.js';
import type { ToolError } from '../../../runtime/src/tool-error.js';
import { attr, queryAll } from '../markup/dom.js';
import { controlType, isSecret, TOKEN_NAME } from '../markup/control-kinds.js';
import { digestSecrets, maskByDigest, type SecretDigests } from './digests.js';

export const TOKEN_META = 'meta[name="csrf-token" i],meta[name="_csrf" i]';
const MASK = '[hidden]';
const LONGEST_PATTERN = 200;

/** A parameter named just "token" may be anything, so `isSecretEntry` judges that one by its value. */
const isFormToken = (name: string): boolean => TOKEN_NAME.test(name) && !/^token$/i.test(name);

/** Whether a named value in data or in an address is a secret. A "token" may also be a currency or a paging cursor. */
export function isSecretEntry(name: string, value: string): boolean {
  const words = nameWords(name);
  const isToken = words.endsWith('token') && !/page|next|prev|cursor|continuation/.test(words);
  return value !== '' && (namesSecret(name) || (isToken && !/^(.{0,6}|\p{L}{0,12})$/u.test(value)));
}

/** Whether an address's parameter, given as `name=value`, is a credential. */
export function isSecretParameter(pair: string): boolean {
  const [[name, value] = ['', '']] = new URLSearchParams(pair);
  const isSigned = /(^|\W)(sig|signature|auth|sid|key)$/i.test(name) && /^(?=.*\d)\S{16,}$/.test(value);
  return isSigned || isSecretEntry(name, value) || isFormToken(name);
}

/** Whether a hidden field's value looks like a token: long and opaque, not a record's id, and not shown on the page. */
export function mayBeToken(name: string, value: string): boolean {
  if (!/^(?=.*\d)[^\s/]\S{15,}$/.test(value) || /\b(u?u?id|guid|sku|slug)s?$/.test(nameWords(name)))
    return false;
  const isLinked = [...document.links].some(({ pathname }) => pathname.includes(value));
  return !isLinked && !document.body.textContent!.includes(value);
}

/** Whether a control's value is kept from agents. */
export function holdsSecret(control: Element, type: string = controlType(control)): boolean {
  const isChoice = /checkbox|radio|submit|button/.test(type);
  return (
    isSecret(control, type) ||
    (!isChoice && isSecretEntry(attr(control, 'name') ?? '', `${(control as HTMLInputElement).value}`))
  );
}

/**
 * Only values that are too long to guess are masked in text. Masking a short one would garble prices and dates, and
 * an agent could find it by having the page echo guesses. Values of only letters or only digits must be longer.
 */
function isTooLongToGuess(value: string): boolean {
  if (!/\p{L}/u.test(value)) return value.replace(/[\s./-]/g, '').length > 8;
  return value.length > (/^\p{L}+$/u.test(value) ? 8 : 5);
}

/** The secrets seen in fields so far. They are kept because the page may still show one after its field is cleared. */
const typedSecrets = new Set<string>();

/** The digests of the previous page's secrets. */
let inheritedDigests: SecretDigests | undefined;

/** Makes replies on this page mask the previous page's secrets too, because the server may echo them here. */
export function inheritSecrets(digests: SecretDigests): void {
  inheritedDigests = digests;
}

/** Keeps secrets out of a reply, even where a server echoes them. */
export class Redactor {
  /** The fields of the submitted form that an agent may not see. */
  unseen: string[] = [];
  readonly #values = new Set<string>();
  #pattern?: RegExp;

  /** Learns the secrets and tokens that `roots` hold now. */
  learn(...roots: ParentNode[]): this {
    for (const root of new Set(roots)) {
      for (const meta of queryAll(root, TOKEN_META)) this.add(attr(meta, 'content'));
      for (const control of queryAll<HTMLInputElement>(
        root,
        'input,textarea,[autocomplete]:not(form,select)',
      )) {
        const { value } = control;
        const isToken = control.type === 'hidden' && TOKEN_NAME.test(control.name);
        if (isToken) this.add(value);
        else if (value && holdsSecret(control) && controlType(control) !== 'file') typedSecrets.add(value);
      }
    }
    typedSecrets.forEach((value) => this.add(value));
    return this;
  }

  add(value: unknown): void {
    if (typeof value !== 'string' || !isTooLongToGuess(value.trim())) return;
    this.#values
      .add(value.trim())
      .add(new URLSearchParams({ v: value }).toString().slice(2))
      .add(encodeURIComponent(value.toWellFormed()));
    this.#pattern = undefined;
  }

  /** Returns digests from which the next page can recognise these secrets. */
  digests(): SecretDigests {
    return digestSecrets([...this.#values]);
  }

  text(text: string): string {
    if (inheritedDigests) text = maskByDigest(text, inheritedDigests, MASK);
    if (!this.#values.size) return text;
    // Very long values, such as ASP.NET's view state, do not fit in a regular expression and are replaced directly.
    if (text.length > LONGEST_PATTERN)
      for (const value of this.#values)
        if (value.length > LONGEST_PATTERN) text = text.replaceAll(value, MASK);
    this.#pattern ??= new RegExp(
      [...this.#values]
        .filter(({ length }) => length <= LONGEST_PATTERN)
        .sort((a, b) => b.length - a.length)
        .map(patternFor)
        .join('|') || '(?!)',
      'g',
    );
    return text.replace(this.#pattern, MASK);
  }

  /** Returns an address without the parameters that carry a secret or that `unseen` names. */
  url(address: string | URL, unseen: string[] = []): string {
    const url = new URL(address);
    const isOpen = (pair: string): boolean => {
      const [name = ''] = new URLSearchParams(pair).keys();
      return this.text(pair) === pair && !isSecretParameter(pair) && !unseen.includes(name);
    };
    url.username = url.password = '';
    url.pathname = url.pathname.replace(/;([^;/]*)/g, (whole, pair) => (isOpen(pair) ? whole : ''));
    url.hash = url.hash.replace(/[^#?&]+=[^&]*&?/g, (pair) => (isOpen(pair) ? pair : ''));
    url.search = url.search.slice(1).split('&').filter(isOpen).join('&');
    return this.text(url.href);
  }
}

function patternFor(value: string): string {
  // A card number may be echoed with different grouping, and a code must not match inside a longer number.
  if (/^\d[\d -]*$/.test(value)) return `(?<!\\d)${value.match(/\d/g)!.join('[ -]?')}(?!\\d)`;
  return value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
}

/**
 * Copies a result, redacting each string and masking each value whose key names a secret. In a failure, sentences
 * are kept under such keys, because `{ password: ["Too short."] }` is a message about the field.
 */
export function redactData(data: unknown, redactor: Redactor, isFailure = false): unknown {
  const copies = new Map<unknown, object>();
  const redact = (value: unknown, name: string): unknown => {
    if (typeof value === 'string' || typeof value === 'number') {
      const isMessage = isFailure && /\p{L} \p{L}/u.test(`${value}`);
      if (!isMessage && isSecretEntry(name, `${value}`)) return MASK;
      return typeof value === 'string' ? redactor.text(value) : value;
    }
    if (!value || typeof value !== 'object' || 'toJSON' in value) return value;
    // The copy keeps any cycle, so that the pipeline can report it.
    if (copies.has(value)) return copies.get(value);
    const isList = Array.isArray(value) || value instanceof Set;
    const copy: object = isList ? [] : Object.create(null);
    copies.set(value, copy);
    for (const [key, item] of value instanceof Map ? value : Object.entries(isList ? [...value] : value))
      Reflect.set(copy, key, redact(item, isList ? name : String(key)));
    return copy;
  };
  return redact(data, '');
}

export function redactError(error: unknown, redactor: Redactor): unknown {
  if (!(error instanceof Error)) return redactData(error, redactor, true);
  const { details, issues } = error as ToolError;
  Object.defineProperty(error, 'message', { value: redactor.text(error.message) });
  return Object.assign(error, redactData({ details, issues }, redactor, true));
}
