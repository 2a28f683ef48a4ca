// flatpickr makes its input read-only, and has no ARIA pattern to follow, so it is driven through its own API.
import { queryAll, type Widget } from '../markup/dom.js';

interface Flatpickr {
  altInput?: HTMLElement;
  selectedDates: Date[];
  config: { enableTime?: boolean; noCalendar?: boolean; mode?: string };
  formatDate(date: Date, format: string): string;
  setDate(dates: string[], notify: boolean, format: string): void;
}

export function findDatePickers(form: HTMLFormElement): Widget<HTMLElement>[] {
  return queryAll<HTMLInputElement & { _flatpickr?: Flatpickr }>(form, 'input[name]').flatMap((input) => {
    const picker = input._flatpickr;
    if (!picker) return [];
    const { enableTime, noCalendar, mode = 'single' } = picker.config;
    const [format, layout] = noCalendar
      ? ['H:i', 'hh:mm']
      : enableTime
        ? ['Y-m-d\\TH:i', 'YYYY-MM-DDThh:mm']
        : ['Y-m-d', 'YYYY-MM-DD'];
    const get = (): string[] => picker.selectedDates.map((date) => picker.formatDate(date, format));
    if (!firstDates.has(picker)) firstDates.set(picker, mode === 'single' ? String(get()) : '');
    return {
      name: input.name,
      controls: [input, ...(picker.altInput ? [picker.altInput] : [])],
      face: picker.altInput ?? input,
      get,
      schema: {
        format: enableTime ? undefined : 'date',
        isList: mode !== 'single',
        note: mode === 'range' ? `The first and the last day, as ${layout}` : layout,
        default: firstDates.get(picker),
      },
      set(values) {
        const dates = values.filter(Boolean);
        picker.setDate(dates, true, format);
        const refused = dates.find((date) => !get().includes(date));
        return (
          refused && `${JSON.stringify(refused)} cannot be picked. Give a ${layout} that the calendar allows.`
        );
      },
    };
  });
}

/** The dates that each picker started with, which remain its schema's `default`. */
const firstDates = new WeakMap<Flatpickr, string>();
