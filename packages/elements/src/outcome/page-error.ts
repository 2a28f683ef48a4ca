import { ToolError } from '../../../runtime/src/tool-error.js';
import { builtIn } from '../markup/dom.js';
import type { Redactor } from './redaction.js';
import { responseText } from './regions.js';

/** Enough to reach the field that a message belongs to. All would be slow in a long list. */
const NEIGHBOURS = 8;

const shell = (element: Element): Element => builtIn(element, 'cloneNode').call(element) as Element;

/** Ancestors and neighbours often decide whether an error message shows. */
function inContext(copy: Element, message: Element): Element {
  let top = copy;
  for (let box = message; box !== message.ownerDocument.body && box.parentElement; box = box.parentElement) {
    const row = [top];
    for (
      let before = box.previousElementSibling;
      before && row.length <= NEIGHBOURS;
      before = before.previousElementSibling
    )
      row.unshift(shell(before));
    top = shell(box.parentElement);
    builtIn(top, 'append').apply(top, row);
  }
  return top;
}

/** What a person would read of a response's error messages. */
export function errorText(messages: Element[], base: string, redactor: Redactor): string {
  return responseText(messages, base, redactor, inContext).text;
}

export function pageError(details: string): ToolError {
  return new ToolError(
    'The site reported an error: see details. Mend the input before you call again, or tell the person.',
    { details },
  );
}
