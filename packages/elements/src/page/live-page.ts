import { addTo, all, attr, builtIn, type Page } from '../markup/dom.js';
import { isStyledAway } from './visibility.js';

const IMAGE_BUTTON = 'input[type=image]';

export type Root = Document | ShadowRoot;

export const rootOf = (node: Node): Root => builtIn(node, 'getRootNode').call(node) as Root;

/** The elements whose style decided something, so that only their changes of style cause work. */
export const styleMatters: WeakSet<Node> = new WeakSet();

/** The page as it is now. It keeps indexes, so it is good for one synchronous reading. */
export class LivePage implements Page {
  /** Collects the elements that were reached by reference, as they may lie outside the tool. */
  consulted: Element[] = [];
  #hasImageButtons?: boolean;
  readonly #labels = new Map<Root, Map<string, Element[]>>();

  controlsOf(form: HTMLFormElement): Element[] {
    // `elements` leaves image buttons out.
    const controls = [...builtIn(form, 'elements')];
    if (rootOf(form) !== document || (this.#hasImageButtons ??= all(document, IMAGE_BUTTON).length > 0))
      controls.push(...all(form, IMAGE_BUTTON));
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
