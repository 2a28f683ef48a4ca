import { ToolError } from '../../../runtime/src/tool-error.js';
import { builtIn, type PageLookups } from '../markup/dom.js';
import { buttonChoice, isDisabled } from '../markup/fields.js';
import type { FormOffer } from '../markup/form-offer.js';
import type { Control } from './controls.js';

/** Finds the button that the `submitter` attribute selects. A button of this form wins over one elsewhere. */
export function namedSubmitter(form: HTMLFormElement, selector: string, page: PageLookups): HTMLElement {
  const found = page.select(form, selector) as HTMLButtonElement[];
  const own = found.filter((button) => button.form === form || builtIn(form, 'contains').call(form, button));
  const candidates = own.length ? own : found.filter((button) => !button.form);
  const button = candidates.find((candidate) => candidate.checkVisibility()) ?? candidates[0];
  if (button) return button;
  const message = `The form has no button that matches submitter=${JSON.stringify(selector)}. Nothing ran. Tell the person.`;
  throw new ToolError(message, { code: 'unavailable' });
}

/**
 * Picks a button when neither the agent nor the author named one. If the buttons do different things, it picks the
 * one nearest to the offered fields, such as "Search" beside a search box. If there is a tie, it picks none.
 */
export function defaultSubmitter(
  { parts, offered }: FormOffer<Control>,
  page: PageLookups,
): HTMLElement | undefined {
  const choices = buttonChoice(parts, page)?.choices.map(({ element }) => element);
  if (!choices) return parts.buttons.find((button) => !isDisabled(button)) ?? parts.buttons[0];
  for (let box = offered.at(-1)?.controls[0]?.parentElement; box; box = builtIn(box, 'parentElement')) {
    const near = choices.filter((button) => builtIn(box!, 'contains').call(box, button));
    if (near.length) return near.length === 1 ? near[0] : undefined;
  }
  return undefined;
}
