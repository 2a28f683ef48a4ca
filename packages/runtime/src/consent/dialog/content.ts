import type { ConsentRequest } from '../request.js';
import type { Terms } from '../terms.js';
import { format, humanize, interpolate, type Locale } from '../ui/locale.js';
import { reveal } from '../ui/reveal.js';
import { changesView } from './changes.js';
import { element, inBlocks } from './element.js';
import { fieldAt, fieldsOf, type Row, rowsOf } from './rows.js';
import type { DialogStrings } from './strings.js';
import { blankOf, lengthOf, LONGEST_INLINE, textOf } from './value-text.js';

/** What the person is asked: the site's words, then every argument. */
export function content(
  request: ConsentRequest,
  terms: Terms,
  { strings, pageLang }: Locale<DialogStrings>,
): Node[] {
  const { tool, midCallMessage, reason } = request;
  const fields = fieldsOf(request);
  const listed = new Set(fields.filter((field) => !field.placeholderOnly));

  const fill = (text: string): (string | Node)[] =>
    interpolate(text, (path) => {
      const field = fieldAt(fields, path);
      if (!field && !tool.inputSchema?.properties?.[path.split('.')[0]!]) return undefined;
      const whole = field?.valueLabel ?? textOf(field?.value, strings);
      const shown = reveal(whole.slice(0, LONGEST_INLINE).replace(/[\ud800-\udbff]$/, ''));
      const isCut = whole.length > LONGEST_INLINE;
      if (isCut && field?.placeholderOnly) listed.add(field);
      return element(
        'bdi',
        { part: 'value' },
        shown || blankOf(field?.value, strings),
        isCut && `… (${lengthOf(whole, strings)})`,
      );
    });

  const heading = terms.heading
    ? fill(terms.heading)
    : format(strings.heading, { tool: tool.title || humanize(tool.name) });
  // A handler may have put an agent's text in its question, so that is revealed, and has no placeholders.
  const rich = terms.template && fillTemplate(terms.template, fill);
  const message = midCallMessage
    ? element('p', { class: 'lines' }, inBlocks(reveal(midCallMessage).replaceAll('↵\n', '\n')))
    : element('p', {}, terms.message ? fill(terms.message) : !rich && tool.description);
  const rows = rowsOf([...listed], tool.inputSchema).map((row) => rowView(row, strings));

  return [
    element(
      'div',
      {},
      element('h2', { id: 'heading', part: 'heading' }, heading),
      element('small', {}, format(strings.tool, { tool: tool.name })),
    ),
    element('div', { part: 'message', lang: pageLang }, message, rich),
    ...(reason ? [element('p', { part: 'reason' }, strings[reason])] : []),
    ...(rows.length
      ? [
          element(
            'div',
            {},
            element('small', {}, format(strings.values, { count: rows.length })),
            element('dl', { part: 'values' }, rows),
          ),
        ]
      : []),
  ];
}

function rowView({ label, value, valueLabel, previous }: Row, strings: DialogStrings): Node {
  const text = textOf(value, strings);
  const shown = reveal(valueLabel && valueLabel !== text ? `${valueLabel} (${text})` : text);
  const isLong = text.length > LONGEST_INLINE || text.includes('\n');
  const box = element(
    'div',
    { class: 'value' },
    element(shown ? 'bdi' : 'i', {}, inBlocks(shown || blankOf(value, strings))),
  );
  return element(
    'div',
    {},
    element('dt', {}, element('bdi', {}, inBlocks(reveal(label)))),
    element(
      'dd',
      {},
      isLong && previous ? changesView(previous, text, strings) : undefined,
      box,
      isLong && element('small', {}, lengthOf(text, strings)),
    ),
  );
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
