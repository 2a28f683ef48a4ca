import type { ToolError } from '../../../runtime/src/tool-error.js';
import { all, attr } from '../markup/dom.js';
import { isSecret, TOKEN_NAME, typeOf } from '../markup/secrets.js';
import { maskTraces, type Traces, tracesOf } from './traces.js';

export const TOKEN_META = 'meta[name="csrf-token" i],meta[name="_csrf" i]';
const MASK = '[hidden]';

/** Kept for the life of the page: an echo can stay on it after the field is cleared. */
const typedSecrets = new Set<string>();

/** What is known of the secrets on the page that sent the person here. */
let earlierTraces: Traces | undefined;

/** Has this page's replies mask the secrets of the page before it, which the server may echo here. */
export function inheritSecrets(traces: Traces): void {
  earlierTraces = traces;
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
      for (const meta of all(root, TOKEN_META)) this.add(attr(meta, 'content'));
      for (const control of all<HTMLInputElement>(root, 'input,textarea,[autocomplete]:not(form,select)')) {
        const { value } = control;
        const isToken = control.type === 'hidden' && TOKEN_NAME.test(control.name);
        if (isToken) this.add(value);
        else if (value && isSecret(control) && typeOf(control) !== 'file') typedSecrets.add(value);
      }
    }
    typedSecrets.forEach((value) => this.add(value));
    return this;
  }

  add(value: unknown): void {
    // One or two characters say nothing, and would blot out ordinary text.
    if (typeof value !== 'string' || value.trim().length < 3) return;
    this.#values
      .add(value.trim())
      .add(new URLSearchParams({ v: value }).toString().slice(2))
      .add(encodeURIComponent(value.toWellFormed()));
    this.#pattern = undefined;
  }

  /** What the next page needs to recognise these secrets, without the secrets themselves. */
  traces(): Traces {
    return tracesOf([...this.#values]);
  }

  text(text: string): string {
    if (earlierTraces) text = maskTraces(text, earlierTraces, MASK);
    if (!this.#values.size) return text;
    // A view state of many kilobytes is too long for a pattern.
    const values = [...this.#values].sort((a, b) => b.length - a.length);
    for (const value of values) if (value.length > 200) text = text.replaceAll(value, MASK);
    this.#pattern ??= new RegExp(
      values
        .filter(({ length }) => length <= 200)
        .map(patternFor)
        .join('|') || '(?!)',
      'g',
    );
    return text.replace(this.#pattern, MASK);
  }

  /** An address without the parameters that carry a secret, or that `unseen` names. */
  url(address: string | URL, unseen: string[] = []): string {
    const url = new URL(address);
    const isOpen = (pair: string): boolean => {
      const [name = ''] = new URLSearchParams(pair).keys();
      return this.text(pair) === pair && !TOKEN_NAME.test(name) && !unseen.includes(name);
    };
    url.search = url.search.slice(1).split('&').filter(isOpen).join('&');
    return this.text(url.href);
  }
}

function patternFor(value: string): string {
  // Card numbers come back grouped in other ways, and a short code must not match inside a longer number.
  if (/^\d[\d -]*$/.test(value)) return `(?<!\\d)${value.match(/\d/g)!.join('[ -]?')}(?!\\d)`;
  return value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
}

/** A copy of a result with each string redacted. */
export function redactData(
  value: unknown,
  redactor: Redactor,
  copies: Map<unknown, object> = new Map(),
): unknown {
  if (typeof value === 'string') return redactor.text(value);
  if (!value || typeof value !== 'object' || 'toJSON' in value) return value;
  // A cycle stays one, so that the pipeline refuses it with its own message.
  if (copies.has(value)) return copies.get(value);
  const isList = Array.isArray(value) || value instanceof Set;
  const copy: object = isList ? [] : Object.create(null);
  copies.set(value, copy);
  for (const [key, item] of value instanceof Map ? value : Object.entries(isList ? [...value] : value))
    Reflect.set(copy, key, redactData(item, redactor, copies));
  return copy;
}

export function redactError(error: unknown, redactor: Redactor): unknown {
  if (!(error instanceof Error)) return redactData(error, redactor);
  const { details, issues } = error as ToolError;
  Object.defineProperty(error, 'message', { value: redactor.text(error.message) });
  return Object.assign(error, redactData({ details, issues }, redactor));
}
