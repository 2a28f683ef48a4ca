import { attr, builtIn } from '../markup/dom.js';
import { isSecret, typeOf } from '../markup/secrets.js';
import type { Redactor } from './redaction.js';
import { TextWriter } from './text-writer.js';
import { isHidden } from './visibility.js';

/** What a person can read in `regions`, in the manner of Markdown. It stops soon after `limit` characters. */
export function pageText(regions: Element[], redactor: Redactor, limit: number): string {
  const reader = new Reader(redactor, limit);
  for (const region of regions) {
    reader.out.break();
    reader.element(region);
  }
  return reader.out.text;
}

// A page that is read off stage has classes of its own, so nothing here uses `instanceof`.
class Reader {
  readonly out = new TextWriter();
  readonly #redactor: Redactor;
  readonly #limit: number;
  /** The number of the next item in each open list, or NaN for bullets. */
  readonly #lists: number[] = [];

  constructor(redactor: Redactor, limit: number) {
    this.#redactor = redactor;
    this.#limit = limit;
  }

  element(element: Element): void {
    const style = getComputedStyle(element);
    if (isHidden(element, style)) return;
    const { display } = style;
    const tag = builtIn(element, 'localName');
    const isBlock = !/^(inline|contents|ruby|table-cell)/.test(display) && tag !== 'a';
    const edge = (): unknown =>
      isBlock || tag === 'br' ? this.out.break() : display === 'inline' || this.out.space();
    edge();
    this.#content(element, tag, () => this.#children(element, style));
    edge();
  }

  #content(element: Element, tag: string, children: () => void): void {
    const { out } = this;
    const inline = (open: string, close: string): void => {
      out.inline++;
      out.enclose(open, close, children);
      out.inline--;
    };
    if (/^h[1-6]$/.test(tag)) inline(`${'#'.repeat(Number(tag[1]))} `, '');
    else if (tag === 'a') this.#link(element as HTMLAnchorElement, inline);
    else if (tag === 'del' || tag === 's') inline('~~', '~~');
    else if (tag === 'img') this.#words(attr(element, 'alt') ?? '');
    else if (tag === 'input' || tag === 'select' || tag === 'textarea')
      this.#words(shownValue(element as HTMLInputElement));
    else if (tag === 'ul' || tag === 'ol') {
      this.#lists.push(tag === 'ol' ? (element as HTMLOListElement).start : NaN);
      children();
      this.#lists.pop();
    } else if (tag === 'li') {
      const depth = Math.max(this.#lists.length - 1, 0);
      const number = this.#lists.length ? this.#lists[depth]!++ : NaN;
      out.enclose(
        '  '.repeat(out.inline ? 0 : depth) + (Number.isNaN(number) ? '- ' : `${number}. `),
        '',
        children,
      );
    } else if (tag === 'tr') inline('', ' |');
    else if (tag === 'td' || tag === 'th') {
      out.verbatim('|');
      out.space();
      children();
      out.space();
      for (let span = (element as HTMLTableCellElement).colSpan; span > 1; span--) out.words('| ');
    } else if (!tag.includes('-') || !isSecret(element)) children();
  }

  #link(link: HTMLAnchorElement, inline: (open: string, close: string) => void): void {
    if (!/^(https?|mailto|tel):$/.test(link.protocol) || attr(link, 'href') === '#') return inline('', '');
    const href = this.#redactor.url(link.href);
    inline('[', `](${link.origin === location.origin ? href.slice(link.origin.length) : href})`);
  }

  #children(element: Element, style: CSSStyleDeclaration): void {
    const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    const nodes = slotted.length
      ? slotted
      : builtIn(builtIn(element, 'shadowRoot') ?? (element as Node), 'childNodes');
    for (const node of nodes) {
      if (this.out.text.length > this.#limit) return;
      const nodeType = builtIn(node, 'nodeType');
      if (nodeType === Node.ELEMENT_NODE) this.element(node as Element);
      else if (nodeType === Node.TEXT_NODE) this.#text(node.nodeValue!, style);
    }
  }

  #text(text: string, style: CSSStyleDeclaration): void {
    if (!text.trim()) return this.out.space();
    if (style.fontSize === '0px') return;
    if (style.whiteSpace.startsWith('pre') && !this.out.inline) this.out.verbatim(this.#redactor.text(text));
    else this.#words(text);
  }

  #words(text: string): void {
    this.out.words(this.#redactor.text(text));
  }
}

function shownValue(control: HTMLInputElement): string {
  const type = typeOf(control);
  if (isSecret(control, type)) return '';
  if (type === 'checkbox' || type === 'radio') return control.checked ? '[x]' : '[ ]';
  if (type === 'select')
    return [...(control as Element as HTMLSelectElement).selectedOptions]
      .map(({ label }) => label)
      .join(', ');
  return type === 'image' ? control.alt : control.value;
}
