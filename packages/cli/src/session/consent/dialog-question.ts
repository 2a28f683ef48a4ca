// Reads and answers Menupan's consent dialog from outside the page.
import type { ElementHandle } from 'playwright-core';
import { press } from './press.js';
import { questionText, type LabelledValue } from './question-text.js';

/** Runs in the page. The dialog has already replaced invisible characters, so its text is used as it is. */
function readInPage(dialog: Element): { lines: string[]; rows: LabelledValue[] } {
  // `innerText` would skip the parts of a long value that are not laid out yet.
  const textOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    const text = [...node.childNodes].map(textOf).join('');
    if (node.matches('style, script, [hidden]')) return '';
    if (node.matches('del')) return `[-${text}-]`;
    if (node.matches('ins')) return `[+${text}+]`;
    if (node.matches('dd small')) return ` (${text})`;
    return node.matches('p, li, br, tr, summary, h1, h2, h3, h4') ? `${text}\n` : text;
  };
  const clean = (node: Node | null): string => (node ? textOf(node).trim() : '');
  return {
    lines: ['site', 'heading', 'message', 'reason'].map((part) =>
      clean(dialog.querySelector(`[part~=${part}]`)),
    ),
    rows: [...dialog.querySelectorAll('[part~=values] dt')].map((term) => [
      clean(term),
      clean(term.nextElementSibling),
    ]),
  };
}

export async function readDialog(dialog: ElementHandle<Element>): Promise<string> {
  const { lines, rows } = await dialog.evaluate(readInPage);
  return questionText(lines, rows);
}

export async function pressInDialog(
  dialog: ElementHandle<Element>,
  part: 'accept' | 'decline',
): Promise<void> {
  const button = await dialog.$(`[part~=${part}]`);
  try {
    if (button) await press(button);
  } finally {
    await button?.dispose();
  }
}
