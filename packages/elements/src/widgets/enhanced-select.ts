// An enhanced select is a native select that a library such as Tom Select, Choices or Select2 hides behind its own
// list.
import { collapseSpaces, type PageLookups, queryAll, type Widget } from '../markup/dom.js';
import { choicesIn } from '../markup/fields.js';
import { isOutOfSight } from './carrier.js';
import { keepingFocus, pressKey } from './gestures.js';
import { labelOfOption, optionsIn, pick, valueOfOption } from './pick-option.js';

const TRIGGER = '[role=combobox],[role=listbox][aria-haspopup],[aria-haspopup=listbox]';

type Select = HTMLSelectElement & {
  tomselect?: { settings: { load?: unknown }; removeItem(value: string): void };
};

/** Finds the element that opens the library's list, which is around the select or beside it. */
function triggerOf(select: Select): HTMLElement | undefined {
  const beside = [select.nextElementSibling, select.previousElementSibling].filter((box) => box !== null);
  const inside = beside.flatMap((box) =>
    box.matches(TRIGGER) ? box : box.querySelector('select') ? [] : queryAll(box, TRIGGER),
  );
  // A widget without ARIA roles, such as Chosen, is recognised because it shows the selected label.
  const [next, label] = [select.nextElementSibling, collapseSpaces(select.selectedOptions[0]?.label)];
  const mirror = label && next?.querySelector('ul') && next.textContent.includes(label) ? next : undefined;
  return (select.closest(TRIGGER) ?? inside[0] ?? mirror) as HTMLElement | undefined;
}

export function findEnhancedSelects(form: HTMLFormElement, page: PageLookups): Widget<HTMLElement>[] {
  return queryAll<Select>(form, 'select[name]').flatMap((select) => {
    const trigger = triggerOf(select);
    if (!trigger || !isOutOfSight(select)) return [];
    const chosen = (): HTMLOptionElement[] => [...select.selectedOptions].filter(({ value }) => value);
    const get = (): string[] => chosen().map(({ value }) => value);
    const choices = knownChoices(select, trigger, page);
    // A select that has no options but the selected ones must be fetching the rest.
    const isSearched =
      Boolean(select.tomselect?.settings.load) ||
      select.matches('[data-ajax--url]') ||
      isFetching(select, choices);
    return {
      name: select.name,
      controls: [select],
      face: trigger,
      get,
      labels: () => chosen().map(({ label }) => label),
      choices: isSearched ? undefined : choices,
      schema: { isSearched },
      set: (values, wait) =>
        keepingFocus(async () => {
          const isWanted = ({ value, label }: HTMLOptionElement): boolean =>
            values.includes(value) || values.includes(collapseSpaces(label));
          const given = values.filter(Boolean);
          if (select.multiple || !given.length)
            await remove(
              select,
              trigger,
              chosen().filter((option) => !isWanted(option)),
              wait,
            );
          for (const value of given) {
            if (chosen().some((option) => option.value === value || collapseSpaces(option.label) === value))
              continue;
            const label = isSearched ? undefined : choices.get(value);
            const refusal = await pick({ trigger, label: label ?? value, value: label && value, wait });
            if (refusal) return refusal;
          }
          return undefined;
        }),
    };
  });
}

/** Whether each select fetches its options. That is decided once, because each search adds options. */
const fetching = new WeakMap<Select, boolean>();

function isFetching(select: Select, choices: Map<string, string>): boolean {
  if (!fetching.has(select))
    fetching.set(
      select,
      [...choices.keys()].every(
        (value) => !value || [...select.selectedOptions].some((option) => option.value === value),
      ),
    );
  return fetching.get(select)!;
}

/**
 * The choices first seen in each select. Libraries reorder or remove native options, which must not change the
 * schema.
 */
const seenChoices = new WeakMap<Select, Map<string, string>>();

function knownChoices(select: Select, trigger: HTMLElement, page: PageLookups): Map<string, string> {
  const drawn = optionsIn(trigger).filter((option) => option.hasAttribute('data-value'));
  const now = new Map([
    ...drawn.map((option) => [valueOfOption(option), labelOfOption(option)] as const),
    ...choicesIn<Element>(select, page).map(({ value, label }) => [value, label] as const),
  ]);
  const seen = seenChoices.get(select);
  if (seen?.size === now.size && [...now.keys()].every((value) => seen.has(value))) return seen;
  return seenChoices.set(select, now).get(select)!;
}

/** Deselects options. ARIA has no pattern for that, so this does what the common libraries accept. */
async function remove(
  select: Select,
  trigger: HTMLElement,
  options: HTMLOptionElement[],
  wait: () => Promise<void>,
): Promise<void> {
  if (!options.length) return;
  const box = trigger.querySelector('input');
  // The Choices library wraps the select in its trigger, and removes the last chosen item on Backspace.
  if (box && trigger.contains(select) && select.multiple) {
    box.focus({ preventScroll: true });
    for (let left = select.selectedOptions.length; left--;) {
      pressKey(box, 'Backspace', 8);
      box.value = '';
    }
  } else {
    for (const option of options) {
      select.tomselect?.removeItem(option.value);
      option.selected = false;
    }
    if (!select.multiple && select.value) select.selectedIndex = -1;
    select.dispatchEvent(new Event('change', { bubbles: true }));
  }
  await wait();
}
