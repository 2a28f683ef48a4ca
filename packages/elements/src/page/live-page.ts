import {
  addTo,
  attr,
  builtIn,
  collapseSpaces,
  matches,
  type PageLookups,
  queryAll,
  type Widget,
} from '../markup/dom.js';
import { loadWidgetsFor, widgetFinder } from './widget-loader.js';
import { hub } from '../../../runtime/src/hub.js';
import type { Tool } from '../../../runtime/src/tool.js';

const IMAGE_BUTTON = 'input[type=image]';

export type Root = Document | ShadowRoot;

export const rootOf = (node: Node): Root => builtIn(node, 'getRootNode').call(node) as Root;

/** The elements whose style affected a schema. The watcher ignores style changes on all others. */
export const styleMatters: WeakSet<Node> = new WeakSet();

/**
 * The value that each control had when it was first read. Following later typing would register the tool again on
 * each keystroke, and some hosts drop a page's tools after too many changes.
 */
const firstValues = new WeakMap<Element, string | undefined>();

/** Looks things up in the live page. It caches what it finds, so make a new one for each synchronous reading. */
export class LivePage implements PageLookups {
  /** Collects the elements that were reached through a reference such as `for`, so that the watcher can follow them. */
  consulted: Element[] = [];
  #hasImageButtons?: boolean;
  #widgetWait?: Promise<unknown>;
  readonly #labels = new Map<Root, Map<string, Element[]>>();

  controlsOf(form: HTMLFormElement): Element[] {
    // `elements` leaves image buttons out.
    const controls = [...builtIn(form, 'elements')];
    if (rootOf(form) !== document || (this.#hasImageButtons ??= queryAll(document, IMAGE_BUTTON).length > 0))
      controls.push(...queryAll(form, IMAGE_BUTTON));
    // Some custom fields join their form only as it is submitted.
    const joining = queryAll(form, '[name]:not(input,select,textarea,button,webmcp-param)').filter(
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
    const found = queryAll(rootOf(near), selector);
    return found.length ? found : queryAll(document, selector);
  }

  widgetsOf(form: HTMLFormElement): Widget[] {
    this.#widgetWait ??= loadWidgetsFor(form);
    return widgetFinder()?.(form, this) ?? [];
  }

  /** Returns a promise if a form read since the previous call has widgets whose code is still loading. */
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

  // Indexes all labels once, because each control's `labels` property searches the whole page.
  #labelsIn(root: Root): Map<string, Element[]> {
    let labels = this.#labels.get(root);
    if (!labels) {
      this.#labels.set(root, (labels = new Map()));
      for (const label of queryAll(root, 'label[for]')) addTo(labels, attr(label, 'for')!, label);
    }
    return labels;
  }
}

/** The `@conditional` typed tool that an element's `use` names, once the plugin has supplied it. */
export const usedTool = (element: Element): Tool | undefined =>
  hub().conditional.get(collapseSpaces(attr(element, 'use')));

/**
 * Whether an element's own style hides it. Its size is read only when that could matter, as reading it forces a
 * layout.
 */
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
  // The content of `<html>` and `<body>` is visible whatever their size.
  if (matches(element, 'html,body')) return false;
  const left = parseFloat(style.left);
  const isFarOff = isLifted && (left < -900 || left > 9000 || parseFloat(style.top) < -900);
  return isFarOff || parseFloat(style.height) <= (style.overflow === 'visible' ? -1 : 1);
}
