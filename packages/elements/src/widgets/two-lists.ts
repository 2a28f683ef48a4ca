// This widget is a list of available items beside a list of chosen ones, such as Django's `filter_horizontal`.
import { queryAll, type Widget } from '../markup/dom.js';
import { click } from './gestures.js';

export function findTwoLists(form: HTMLFormElement): Widget<HTMLElement>[] {
  const lists = queryAll<HTMLSelectElement>(form, 'select[multiple]');
  return lists.flatMap((chosen) => {
    const available = lists.find(({ name }) => name === `${chosen.name}_old`);
    if (!available) return [];
    const options = [...available.options, ...chosen.options].sort((a, b) => a.label.localeCompare(b.label));
    const get = (): string[] => [...chosen.options].map(({ value }) => value);
    if (!firstValues.has(chosen)) firstValues.set(chosen, get());
    const move = (list: HTMLSelectElement, isMoved: (value: string) => boolean): void => {
      for (const option of list.options) option.selected = isMoved(option.value);
      if (list.selectedOptions[0]) click(list.selectedOptions[0], 'dblclick');
    };
    return {
      name: chosen.name,
      controls: [chosen, available],
      face: available,
      get,
      labels: () => [...chosen.options].map(({ label }) => label),
      choices: new Map(options.map(({ value, label }) => [value, label])),
      schema: { note: 'The whole list, which replaces the old', default: firstValues.get(chosen) },
      isLate: true,
      set(values) {
        move(chosen, (value) => !values.includes(value));
        move(available, (value) => values.includes(value));
      },
    };
  });
}

/** The values that each widget started with, which remain its schema's `default`. */
const firstValues = new WeakMap<Element, string[]>();
