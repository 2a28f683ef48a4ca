// These widgets are comboboxes, listboxes and radio groups that keep the chosen value in a hidden input.
import { attr, queryAll, type Widget } from '../markup/dom.js';
import { type Carrier, carrierOf } from './carrier.js';
import { keepingFocus, selectAll, typeText } from './gestures.js';
import { labelOfOption, listOf, optionsIn, pick, valueOfOption } from './pick-option.js';

const SEARCH_BOX =
  'input:is([role=combobox],[aria-autocomplete],[autocomplete=off]):not([type=hidden],[readonly])';
const LIST =
  '[role=combobox]:not(input:read-write,:has(input:read-write)),[aria-haspopup=listbox]:not(input),[role=listbox],[role=radiogroup]:has([role=radio]:not(input))';
const CHOSEN = '[aria-selected=true],[aria-checked=true]';

/** `taken` holds the elements of the widgets that were found before. */
export function findAriaChoices(form: HTMLFormElement, taken: Element[]): Widget<HTMLElement>[] {
  const used = new Set<Element | undefined>(taken);
  const isFree = (element: Element): boolean =>
    ![...used].some(
      (other) =>
        other && (other.contains(element) || element.contains(other) || listOf(other)?.contains(element)),
    );
  const widgets: Widget<HTMLElement>[] = [];
  for (const face of [SEARCH_BOX, LIST].flatMap((selector) => queryAll<HTMLElement>(form, selector))) {
    const find = (fits: (control: Carrier) => unknown): Carrier | undefined =>
      queryAll<Carrier>(face, 'input[type=hidden][name]')[0] ??
      carrierOf(face, form, 'input[type=hidden]', (control) => !used.has(control) && fits(control));
    const widget =
      isFree(face) && (face.matches(SEARCH_BOX) ? searchBox(face as Carrier, find) : list(face, find));
    if (!widget) continue;
    widgets.push(widget);
    for (const element of [face, ...widget.controls]) used.add(element);
  }
  return widgets;
}

type Find = (fits: (control: Carrier) => unknown) => Carrier | undefined;

/** Remembers each widget's hidden input, because some are recognised only while they are empty. */
const carriers = new WeakMap<Element, Carrier | undefined>();

function rememberCarrier(face: Element, look: () => Carrier | undefined): Carrier | undefined {
  if (!carriers.get(face)?.isConnected) carriers.set(face, look());
  return carriers.get(face);
}

/**
 * Makes a widget of a text box whose suggestions set an id. A box with no hidden input for the id stays a text
 * field.
 */
function searchBox(box: Carrier, find: Find): Widget<HTMLElement> | undefined {
  const stem = (box.name || box.id).replace(/[-_]?(name|label|text|search|input)?\]?$/i, '');
  // A site search accepts any text, so a hidden id beside it probably belongs to a filter.
  const isSearch =
    box.type === 'search' ||
    box.form?.getAttribute('method')?.toLowerCase() !== 'post' ||
    /^(q|s|query|search)$/.test(box.name);
  const saysSo = box.matches('[role=combobox],[aria-autocomplete]');
  const carrier = rememberCarrier(
    box,
    () =>
      find(
        ({ name }) =>
          stem &&
          name.startsWith(stem) &&
          (saysSo ? /^[-_A-Z]/ : /^[-_]?id\]?$/i).test(name.slice(stem.length)),
      ) ??
      find(
        ({ name, value }) =>
          saysSo &&
          (box.name ? !value && !isSearch && /id\]?$/i.test(name) : Boolean(value) === Boolean(box.value)),
      ),
  );
  if (!carrier) return undefined;
  return {
    name: box.name || carrier.name,
    controls: box.name ? [box, carrier] : [carrier, box],
    face: box,
    // Until the hidden input has an id, the text in the box is not a chosen option.
    get: () => [carrier.value && box.value],
    schema: { isSearched: true, default: box.defaultValue },
    set: ([label], wait) =>
      keepingFocus(async () => {
        if (label) return pick({ trigger: box, label, wait });
        selectAll(box);
        typeText(box, '');
        carrier.value = '';
        return undefined;
      }),
  };
}

function list(face: HTMLElement, find: Find): Widget<HTMLElement> | undefined {
  const options = (): HTMLElement[] =>
    optionsIn(listOf(face) ?? face.parentElement!.querySelector('[role=listbox]:not(:scope > * *)') ?? face);
  const own = face.matches('[role=listbox],[role=radiogroup]') ? () => optionsIn(face) : options;
  const choices = new Map(own().map((option) => [valueOfOption(option), labelOfOption(option)]));
  const carrier = rememberCarrier(
    face,
    () =>
      find(({ value }) => !value || choices.has(value)) ??
      find(() => own().some((option) => option.matches(CHOSEN))),
  );
  if (!carrier) return undefined;
  const get = (): string[] => {
    const chosen = own().find((option) => option.matches(CHOSEN));
    // If the options do not expose their values, the selected option's label stands for the hidden input's value.
    if (
      choices.has(carrier.value) ||
      !carrier.value ||
      own().some((option) => option.hasAttribute('data-value'))
    )
      return [carrier.value];
    return [labelOfOption(chosen ?? face)];
  };
  return {
    name: carrier.name,
    controls: [carrier],
    face,
    get,
    labels: () => get().map((value) => choices.get(value) ?? labelOfOption(face)),
    choices: choices.size ? choices : undefined,
    schema: { isSearched: !choices.size, default: choices.has(attr(carrier, 'value')!) ? undefined : '' },
    set: ([value = ''], wait) =>
      keepingFocus(() =>
        pick({
          trigger: face,
          label: choices.get(value) ?? value,
          value: choices.has(value) ? value : undefined,
          wait,
        }),
      ),
  };
}
