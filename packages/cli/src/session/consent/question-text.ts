import { reveal } from '../../../../runtime/src/consent/ui/reveal.js';

export type LabelledValue = [label: string, value: string];

/**
 * Puts a question and its values into plain text. A value's later lines are indented, so none can pose as a
 * row.
 */
export function questionText(lines: string[], rows: LabelledValue[]): string {
  const list = rows.map(([label, value]) => `- ${label}: ${value}`.replaceAll('\n', '\n    '));
  return [lines.filter(Boolean).join('\n'), list.join('\n')].filter(Boolean).join('\n\n');
}

/** Makes a row's invisible characters visible, as the page's dialog does. */
export const revealRow = ([label, value]: LabelledValue): LabelledValue => [
  reveal(label),
  reveal(value) || '(empty)',
];

export const rowsOfInput = (input: object): LabelledValue[] =>
  Object.entries(input).map(([key, value]) => [
    key,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
