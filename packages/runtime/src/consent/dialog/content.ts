import { html, type TemplateResult } from 'lit/html.js';
import type { ConsentRequest } from '../request.js';
import type { Terms } from '../terms.js';
import { format, humanize, interpolate, type Locale } from '../ui/locale.js';
import { reveal } from '../ui/reveal.js';
import { fieldAt, fieldsOf, type Row, rowsOf } from './rows.js';
import type { DialogStrings } from './strings.js';

/** A longer value would bury the site's sentence. There it ends in "…", and the list has all of it. */
const LONGEST_INLINE = 80;

/** What the person is asked: the site's words, then every argument. */
export function content(
  request: ConsentRequest,
  terms: Terms,
  locale: Locale<DialogStrings>,
): TemplateResult {
  const { tool, midCallMessage } = request;
  const { strings, pageLang } = locale;
  const fields = fieldsOf(request);
  const listed = new Set(fields.filter((field) => !field.placeholderOnly));

  const fill = (text: string): (string | Node)[] =>
    interpolate(text, (path) => {
      const field = fieldAt(fields, path);
      if (!field && !tool.inputSchema?.properties?.[path.split('.')[0]!]) return undefined;
      const whole = field?.valueLabel ?? textOf(field?.value, strings);
      const shown = reveal(whole.slice(0, LONGEST_INLINE));
      const isCut = whole.length > LONGEST_INLINE;
      if (isCut && field?.placeholderOnly) listed.add(field);
      const value = document.createElement('bdi');
      value.part.add('value');
      value.append(
        isCut ? `${shown}… (${lengthOf(whole, strings)})` : shown || blankOf(field?.value, strings),
      );
      return value;
    });

  const heading = terms.heading
    ? fill(terms.heading)
    : format(strings.heading, { tool: tool.title || humanize(tool.name) });
  // A handler may have put an agent's text in its question, so that is revealed, and has no placeholders.
  const message = midCallMessage ? reveal(midCallMessage) : terms.message && fill(terms.message);
  const rich = terms.template && fillTemplate(terms.template, fill);
  const rows = [...listed].flatMap((field) => rowsOf(field, tool.inputSchema));
  const list = html`<div><small>${format(strings.values, { count: rows.length })}</small><dl part="values">${rows.map(
    (row) => rowView(row, strings),
  )}</dl></div>`;

  return html`<div><h2 id="heading" part="heading">${heading}</h2><small>${format(strings.tool, { tool: tool.name })}</small></div>
<div id="message" part="message" lang=${pageLang}><p>${message || (rich ? '' : tool.description)}</p>${rich}</div>
${rows.length ? list : ''}`;
}

function rowView({ label, value, valueLabel }: Row, strings: DialogStrings): TemplateResult {
  const text = textOf(value, strings);
  const shown = reveal(valueLabel && valueLabel !== text ? `${valueLabel} (${text})` : text);
  const isLong = text.length > LONGEST_INLINE || text.includes('\n');
  return html`<div><dt><bdi>${reveal(label)}</bdi></dt><dd><div class="value">${
    shown ? html`<bdi>${shown}</bdi>` : html`<i>${blankOf(value, strings)}</i>`
  }</div>${isLong ? html`<small>${lengthOf(text, strings)}</small>` : ''}</dd></div>`;
}

function textOf(value: unknown, strings: DialogStrings): string {
  if (typeof value === 'boolean') return value ? strings.yes : strings.no;
  if (typeof value === 'string') return value;
  const json = JSON.stringify(value ?? []);
  if (Array.isArray(value) && value.every((item) => Object(item) !== item)) return value.join(', ');
  return json === '[]' || json === '{}' ? '' : json;
}

function blankOf(value: unknown, strings: DialogStrings): string {
  return value == null ? strings.missing : strings.empty;
}

function lengthOf(text: string, strings: DialogStrings): string {
  return format(strings.length, { count: [...text].length });
}

/** Only text is filled in: in an attribute, an agent's value could become a link or a request. */
function fillTemplate(template: HTMLTemplateElement, fill: (text: string) => (string | Node)[]): Node {
  const copy = document.importNode(template.content, true);
  for (const parent of [copy, ...copy.querySelectorAll(':not(script,style)')]) {
    for (const node of Array.from(parent.childNodes))
      if (node instanceof Text) node.replaceWith(...fill(node.data));
  }
  return copy;
}
