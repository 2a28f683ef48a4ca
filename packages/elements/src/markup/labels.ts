import {
  attr,
  builtIn,
  closest,
  collapseSpaces,
  IGNORED,
  type MarkupElement,
  type MarkupNode,
  matches,
  type PageLookups,
  queryAll,
} from './dom.js';

const UNSPOKEN = `[hidden],[aria-hidden=true],script,style,select,textarea,datalist,${IGNORED}`;

/** Returns the text of a label, without its controls and hidden parts. */
export function labelText(element: MarkupElement | undefined): string {
  return element ? collapseSpaces(spoken(element)) : '';
}

function spoken(element: MarkupElement): string {
  return [...builtIn(element, 'childNodes')].map(spokenChild).join('');
}

function spokenChild(node: MarkupNode): string {
  if (node.nodeType === 3) return node.textContent!;
  return node.nodeType === 1 && !matches(node as MarkupElement, UNSPOKEN)
    ? spoken(node as MarkupElement)
    : '';
}

/** Returns the text of the elements that an attribute such as `aria-describedby` points at. */
export function referredText(element: MarkupElement, name: string, page: PageLookups): string {
  const ids = attr(element, name)?.match(/\S+/g) ?? [];
  return collapseSpaces(ids.map((id) => labelText(page.lookUp(element, 'id', id)[0])).join(' '));
}

export function ariaName(element: MarkupElement, page: PageLookups): string {
  return referredText(element, 'aria-labelledby', page) || collapseSpaces(attr(element, 'aria-label'));
}

/** Returns a control's label, from ARIA attributes or `<label>` elements. */
export function labelOf(control: MarkupElement, page: PageLookups): string {
  const id = attr(control, 'id');
  const labels = [
    closest(control, 'label:not([for])') ?? undefined,
    ...(id ? page.lookUp(control, 'for', id) : []),
  ];
  const own = ariaName(control, page) || [...new Set(labels.map(labelText))].filter(Boolean).join('; ');
  if (own || !control.localName.includes('-')) return own;
  // A custom element renders its own label, from its `label` attribute or its content.
  const content = 'checked' in control ? control : control.querySelector('[slot=label]');
  return collapseSpaces(attr(control, 'label')) || labelText(content ?? undefined);
}

/** For a control in a table, returns the heading of its column and the text that names its row. */
export function tableLabels(control: MarkupElement): [column: string, row: string] {
  const cell = closest(control, 'td,th');
  if (!cell) return ['', ''];
  const cellsOf = (row?: MarkupElement | null): MarkupElement[] => (row ? queryAll(row, 'td,th') : []);
  const cells = cellsOf(cell.parentElement);
  const headings = cellsOf(closest(cell, 'table')!.querySelector('tr:has(th):not(:has(td input))'));
  // A checkbox selects its whole row, so any cell can name it. Other fields are named only by a `<th>`.
  const naming = cells.filter(
    (other) =>
      other !== cell && (other.localName === 'th' || matches(control, '[type=checkbox],[type=radio]')),
  );
  const row = naming.map(labelText).find(Boolean) ?? '';
  return [headings.length === cells.length ? labelText(headings[cells.indexOf(cell)]) : '', row.slice(0, 60)];
}

/**
 * Labels a checkbox or radio button. One that starts a table row gets the row's text too, as all rows often share a
 * label.
 */
export function choiceLabel(control: MarkupElement, page: PageLookups): string {
  const label = labelOf(control, page);
  if (label && !matches(control, 'tr > :first-child input')) return label;
  const [, row] = tableLabels(control);
  return label.includes(row.split(' ')[0]!) ? label : [label, row].filter(Boolean).join(': ');
}

export function groupOf(control: MarkupElement): MarkupElement | null {
  return closest(control, 'fieldset,[role=radiogroup],[role=group]');
}

export function groupLabel(group: MarkupElement, page: PageLookups): string {
  const legend = [...builtIn(group, 'childNodes')].find(
    (node) => (node as MarkupElement).localName === 'legend',
  );
  return ariaName(group, page) || labelText(legend as MarkupElement | undefined);
}
