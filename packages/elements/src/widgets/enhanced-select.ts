// A native select that a library hides behind a list of its own, as Tom Select, Choices and Select2 do.
import { queryAll, collapseSpaces, type PageLookups, type Widget } from '../markup/dom.js';
import { choicesIn } from '../markup/fields.js';
import { isOutOfSight } from './carrier.js';
import { keepingFocus, pressKey } from './gestures.js';
import { labelOfOption, optionsIn, pick, valueOfOption } from './pick-option.js';

const TRIGGER = '[role=combobox],[role=listbox][aria-haspopup],[aria-haspopup=listbox]';

type Select = HTMLSelectElement & {
  tomselect?: { settings: { load?: unknown }; removeItem(value: string): void };
};

/** The widget is around its select, or beside it. */
function triggerOf(select: Select): HTMLElement | undefined {
  const beside = [select.nextElementSibling, select.previousElementSibling].filter((box) => box !== null);
  const inside = beside.flatMap((box) =>
    box.matches(TRIGGER) ? box : box.querySelector('select') ? [] : queryAll(box, TRIGGER),
  );
  // One with no ARIA role, as Chosen's, gives itself away by showing what is chosen.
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
    // A list with nothing in it but what is chosen fetches its options.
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

/** Decided when a select is first seen, as each search adds to its options. */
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

/** Libraries reorder the native options, or keep only the chosen ones there, which must not change the schema. */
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

/** No ARIA pattern says how to take a choice back, so this tries what the common libraries accept. */
async function remove(
  select: Select,
  trigger: HTMLElement,
  options: HTMLOptionElement[],
  wait: () => Promise<void>,
): Promise<void> {
  if (!options.length) return;
  const box = trigger.querySelector('input');
  // Choices keeps its chosen items inside its trigger, and takes back the last of them on Backspace.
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
