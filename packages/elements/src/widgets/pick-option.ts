// This file picks an option as a person does, using the ARIA combobox and listbox patterns.
import { attr, collapseSpaces, queryAll } from '../markup/dom.js';
import { matchLabel } from '../markup/match-label.js';
import { click, pressKey, selectAll, typeText } from './gestures.js';

const OPTION = '[role=option],[role=radio]';
const UNAVAILABLE = '[aria-disabled=true],[aria-live]';

export const labelOfOption = (option: Element): string =>
  collapseSpaces(option.textContent) || collapseSpaces(attr(option, 'aria-label'));

export const valueOfOption = (option: Element): string =>
  attr(option, 'data-value') ?? attr(option, 'value') ?? labelOfOption(option);

export const optionsIn = (box: Element): HTMLElement[] =>
  queryAll<HTMLElement>(box, OPTION).filter((option) => !option.matches(UNAVAILABLE));

/** The list that a combobox or a button says it opens. */
export function listOf(trigger: Element): Element | undefined {
  const [id] = (attr(trigger, 'aria-controls') ?? attr(trigger, 'aria-owns') ?? '').trim().split(/\s+/);
  return (trigger.getRootNode() as Document).getElementById(id!) ?? undefined;
}

const shownItems = (): HTMLElement[] =>
  queryAll<HTMLElement>(document, `${OPTION},li`).filter((item) => item.checkVisibility());

export interface Picking {
  /** What a person clicks to open the list. */
  trigger: HTMLElement;
  label: string;
  /**
   * The wanted option's value, if it is known. It then identifies the option, and the label is only typed to
   * search.
   */
  value?: string;
  wait(): Promise<void>;
}

/**
 * Opens a list, searches it if it has a search box, and clicks the matching option. Returns a message if none
 * matches.
 */
export async function pick({ trigger, label, value, wait }: Picking): Promise<string | undefined> {
  const before = new Set(shownItems());
  trigger.focus({ preventScroll: true });
  await wait();
  const offered = (): HTMLElement[] => {
    const list =
      listOf(trigger) ?? (trigger.matches('[role=listbox],[role=radiogroup]') ? trigger : undefined);
    const listed = [list, trigger]
      .flatMap((box) => (box ? optionsIn(box) : []))
      .filter((option) => option.checkVisibility());
    // If no list is linked to the trigger, the options are the items that have just appeared.
    const fresh = (): HTMLElement[] =>
      shownItems().filter((item) => !before.has(item) && !item.matches(UNAVAILABLE));
    return listed.length ? [...new Set(listed)] : fresh();
  };
  if (trigger.ariaExpanded ? trigger.ariaExpanded === 'false' : !offered().length) {
    click(trigger);
    await wait();
  }
  const byValue = (): HTMLElement | undefined => offered().find((option) => valueOfOption(option) === value);
  const box = searchBoxOf(trigger);
  if (box && !byValue()) {
    selectAll(box);
    typeText(box, label);
    // Some widgets search when a key comes up, not when the text changes.
    pressKey(box, 'Unidentified', 0);
    await wait();
  }
  const found = byValue() ?? matchLabel(label, offered(), labelOfOption, true);
  if (typeof found !== 'string') click(found);
  else if (trigger.ariaExpanded === 'true') pressKey(box ?? trigger, 'Escape', 27);
  await wait();
  return typeof found === 'string' ? found : undefined;
}

function searchBoxOf(trigger: HTMLElement): HTMLElement | undefined {
  const isBox = (element?: Element | null): boolean =>
    Boolean(element?.matches('input:read-write,textarea:read-write'));
  const controlling = listOf(trigger)?.id;
  const linked = controlling
    ? queryAll<HTMLElement>(document, `input[aria-controls="${CSS.escape(controlling)}"]`)
    : [];
  return [trigger, ...queryAll<HTMLElement>(trigger, 'input,textarea'), ...linked].find(
    (box) => isBox(box) && box.checkVisibility(),
  );
}
