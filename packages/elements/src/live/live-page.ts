import { addTo, all, attr, builtIn, matches, type Page } from '../markup/dom.js';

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

/** Hidden by its own style. Sizes are read only where they can hide, as reading one forces a layout. */
export function isStyledAway(
  element: Element,
  style: CSSStyleDeclaration = getComputedStyle(element),
): boolean {
  if (style.display === 'none' || style.opacity === '0') return true;
  if (style.visibility === 'hidden') {
    const parent = builtIn(element, 'parentElement');
    return !parent || getComputedStyle(parent).visibility !== 'hidden';
  }
  const isLifted = /absolute|fixed/.test(style.position);
  if (!isLifted && style.overflow !== 'hidden' && !matches(element, 'input[style],input[tabindex="-1"]'))
    return false;
  const left = parseFloat(style.left);
  const isFarOff = isLifted && (left < -900 || left > 9000 || parseFloat(style.top) < -900);
  return isFarOff || parseFloat(style.height) <= (style.overflow === 'visible' ? -1 : 1);
}
