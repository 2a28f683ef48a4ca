import { replyUrl } from '../../../runtime/src/call/navigation.js';
import { attr, builtIn } from '../markup/dom.js';
import { controlType } from '../markup/control-kinds.js';
import { holdsSecret, type Redactor } from './redaction.js';
import { TextWriter } from './text-writer.js';
import { isHidden } from './visibility.js';

/** A cell that spans rows is written again in each, unless it is longer than this. */
const LONGEST_REPEAT = 100;

/** Called for each element that was read, with the range of its text. */
export type OnRead = (element: Element, start: number, end: number) => void;

/** A cell that reaches down into the next rows of its table. */
interface Span {
  cell?: Element;
  rows: number;
}

/**
 * Returns the text that a person can read in `regions`, formatted like Markdown. It stops soon after `limit`
 * characters.
 */
export function pageText(regions: Element[], redactor: Redactor, limit: number, onRead?: OnRead): string {
  const reader = new TextReader(redactor, limit, onRead);
  for (const region of regions) {
    reader.out.break();
    reader.element(region);
  }
  return reader.out.text;
}

// Elements in a hidden frame belong to that frame's classes, so this class never uses `instanceof`.
class TextReader {
  readonly out = new TextWriter();
  readonly #redactor: Redactor;
  readonly #limit: number;
  /** The number of the next item in each open list, or NaN for bullets. */
  readonly #lists: number[] = [];
  /** For each group of rows, the cell from an earlier row that spans into each column. */
  readonly #spans = new Map<Node | null, (Span | undefined)[]>();
  readonly #onRead?: OnRead;
  #openRows = 0;

  constructor(redactor: Redactor, limit: number, onRead?: OnRead) {
    this.#onRead = onRead;
    this.#redactor = redactor;
    this.#limit = limit;
  }

  element(element: Element): void {
    const style = getComputedStyle(element);
    const start = this.out.text.length;
    // An empty anchor is often hidden, but is reported because a fragment can point at it.
    if (isHidden(element, style))
      return builtIn(element, 'firstChild') ? undefined : this.#onRead?.(element, start, start);
    const { display } = style;
    const tag = builtIn(element, 'localName');
    const isBlock = !/^(inline|contents|ruby|table-cell)/.test(display) && tag !== 'a';
    const edge = (): unknown =>
      isBlock || tag === 'br' ? this.out.break() : display === 'inline' || this.out.space();
    edge();
    this.#content(element, tag, () => this.#children(element, style));
    this.#onRead?.(element, start, this.out.text.length);
    edge();
  }

  #content(element: Element, tag: string, children: () => void): void {
    const { out } = this;
    const inline = (open: string, close: string, write = children): void => {
      out.inline++;
      out.enclose(open, close, write);
      out.inline--;
    };
    if (/^h[1-6]$/.test(tag)) inline(`${'#'.repeat(Number(tag[1]))} `, '');
    else if (tag === 'a') this.#link(element as HTMLAnchorElement, inline);
    else if (tag === 'del' || tag === 's') inline('~~', '~~');
    else if (tag === 'img') this.#words(attr(element, 'alt') ?? '');
    else if (tag === 'input' || tag === 'select') this.#words(shownValue(element as HTMLInputElement));
    else if (tag === 'textarea') this.#asWritten(shownValue(element as HTMLInputElement));
    else if (tag === 'iframe') {
      // A frame is read only if it is a rich-text editor.
      const body = (element as HTMLIFrameElement).contentDocument?.body;
      if (body?.isContentEditable) this.element(body);
    } else if (tag === 'summary' && element.matches('details:not([open]) > *')) inline('', ' (folded)');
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
    } else if (tag === 'tr') inline('', ' |', () => this.#row(element as HTMLTableRowElement));
    else if (!tag.includes('-') || !holdsSecret(element)) children();
  }

  /** Writes one cell for each column, so that the columns of all rows line up. */
  #row({ cells, parentNode }: HTMLTableRowElement): void {
    const spans = this.#spans.get(parentNode) ?? [];
    this.#spans.set(parentNode, spans);
    let column = 0;
    const write = (cell?: Element): void => {
      this.out.words(column++ ? ' | ' : '| ');
      if (cell) this.element(cell);
    };
    const writeSpans = (): void => {
      for (let span; (span = spans[column])?.rows; span.rows--) write(span.cell);
    };
    this.#openRows++;
    for (const cell of cells) {
      if (getComputedStyle(cell).display === 'none') continue;
      writeSpans();
      const rows = (cell.rowSpan || Infinity) - 1;
      const isRepeated = rows && cell.textContent.trim().length <= LONGEST_REPEAT;
      for (let part = 0; part < cell.colSpan; part++) {
        spans[column] = { rows, cell: isRepeated && !part ? cell : undefined };
        write(part ? undefined : cell);
      }
    }
    writeSpans();
    this.#openRows--;
  }

  #link(link: HTMLAnchorElement, inline: (open: string, close: string) => void): void {
    if (!/^(https?|mailto|tel):$/.test(link.protocol) || attr(link, 'href') === '#') return inline('', '');
    const label = link.textContent.trim();
    // A heading's permalink, or its link back to the contents, is left out as noise.
    if (link.hash && /^[#¶§🔗]$/u.test(label)) return;
    if (link.matches('h1 *,h2 *,h3 *,h4 *,h5 *,h6 *') && link.matches('[href^="#"]')) return inline('', '');
    const address = this.#redactor.url(link.href);
    // If a link's text is its own address, the redacted address is written instead, as the text has the same secrets.
    if (label.includes('://') && link.href.startsWith(label)) this.out.words(address);
    else inline('[', `](${replyUrl(new URL(address))})`);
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
    if (text.trim() && style.fontSize === '0px') return;
    if (style.whiteSpace.startsWith('pre') && !this.out.inline) this.out.verbatim(this.#redactor.text(text));
    else this.#words(text);
  }

  /** Writes text with its line breaks and indents, starting on a new line if it has several. */
  #asWritten(text: string): void {
    const hasLines = text.includes('\n');
    if (hasLines) this.out.break();
    this.out.verbatim(this.#redactor.text(text));
    if (hasLines) this.out.break();
  }

  #words(text: string): void {
    const words = this.#redactor.text(text);
    this.out.words(this.#openRows ? words.replaceAll('|', '\\|') : words);
  }
}

function shownValue(control: HTMLInputElement): string {
  const type = controlType(control);
  if (holdsSecret(control, type)) return '';
  if (type === 'checkbox' || type === 'radio') return control.checked ? '[x]' : '[ ]';
  if (type === 'select')
    return [...(control as Element as HTMLSelectElement).selectedOptions]
      .map(({ label }) => label)
      .join(', ');
  return type === 'image' ? control.alt : control.value;
}
