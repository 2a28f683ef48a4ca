import { addTo, all, attr, builtIn, type PageLookups, type Widget } from '../markup/dom.js';
import { isStyledAway } from './styled-away.js';
import { loadWidgetsFor, widgetFinder } from './widget-loader.js';

const IMAGE_BUTTON = 'input[type=image]';

export type Root = Document | ShadowRoot;

export const rootOf = (node: Node): Root => builtIn(node, 'getRootNode').call(node) as Root;

/** The elements whose style decided something, so that only their changes of style cause work. */
export const styleMatters: WeakSet<Node> = new WeakSet();

/** A schema that followed every keystroke would be registered anew each time, which hosts punish. */
const firstValues = new WeakMap<Element, string | undefined>();

/** The page as it is now. It keeps indexes, so it is good for one synchronous reading. */
export class LivePage implements PageLookups {
  /** Collects the elements that were reached by reference, as they may lie outside the tool. */
  consulted: Element[] = [];
  #hasImageButtons?: boolean;
  #widgetWait?: Promise<unknown>;
  readonly #labels = new Map<Root, Map<string, Element[]>>();

  controlsOf(form: HTMLFormElement): Element[] {
    // `elements` leaves image buttons out.
    const controls = [...builtIn(form, 'elements')];
    if (rootOf(form) !== document || (this.#hasImageButtons ??= all(document, IMAGE_BUTTON).length > 0))
      controls.push(...all(form, IMAGE_BUTTON));
    // Some custom fields join their form only as it is submitted.
    const joining = all(form, '[name]:not(input,select,textarea,button,webmcp-param)').filter(
      (element) => element.localName.includes('-') && 'value' in element && !controls.includes(element),
    );
    if (joining.length && controls.push(...joining))
      controls.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
    for (const control of controls) if (control.hasAttribute('form')) this.consulted.push(control);
    return controls;
  }

  isStyledAway(element: Element): boolean {
    styleMatters.add(element);
    return isStyledAway(element);
  }

  lookUp(near: Element, attribute: 'id' | 'for', value: string): Element[] {
    const root = rootOf(near);
    const found =
      attribute === 'id'
        ? [root.getElementById(value) ?? []].flat()
        : (this.#labelsIn(root).get(value) ?? []);
    this.consulted.push(...found);
    return found;
  }

  select(near: Element, selector: string): Element[] {
    const found = all(rootOf(near), selector);
    return found.length ? found : all(document, selector);
  }

  widgetsOf(form: HTMLFormElement): Widget[] {
    this.#widgetWait ??= loadWidgetsFor(form);
    return widgetFinder()?.(form, this) ?? [];
  }

  /** Set if a form that was read since the last call has widgets, whose code is still on its way. */
  takeWidgetWait(): Promise<unknown> | undefined {
    const wait = this.#widgetWait;
    this.#widgetWait = undefined;
    return wait;
  }

  scriptedValue(control: HTMLInputElement): string | undefined {
    if (!firstValues.has(control)) {
      const { value, defaultValue = attr(control, 'value') ?? '' } = control;
      const differs = typeof value === 'string' && value !== defaultValue;
      const isScripts = differs && !control.matches('select,[type=range],[type=color],:autofill,:focus');
      firstValues.set(control, isScripts ? value : undefined);
    }
    return firstValues.get(control);
  }

  mayBeLocal(address: string): boolean {
    return URL.parse(address, document.baseURI)?.origin === location.origin;
  }

  // A control's own `labels` searches the whole page each time.
  #labelsIn(root: Root): Map<string, Element[]> {
    let labels = this.#labels.get(root);
    if (!labels) {
      this.#labels.set(root, (labels = new Map()));
      for (const label of all(root, 'label[for]')) addTo(labels, attr(label, 'for')!, label);
    }
    return labels;
  }
}
