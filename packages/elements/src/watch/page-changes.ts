import { openRoots } from '../../../runtime/src/composed-tree.js';
import { builtIn, queryAll } from '../markup/dom.js';
import { isVisible } from '../page/visibility.js';
import type { Causes } from './causes.js';

/** These events show that something visible happened, although they change no node. */
const EFFECTS = ['beforetoggle', 'reset', 'change', 'play', 'pause', 'copy'];

const fieldStates = (): string =>
  queryAll<HTMLInputElement>(document, 'input:not([type=hidden]),select,textarea')
    .map(({ value, checked }) => `${checked}${value}`)
    .join('\0');

const contains = (outer: Node, inner: Node): boolean => builtIn(outer, 'contains').call(outer, inner);

/** Records what one action changes on the page. */
export class PageChanges {
  /** A listener threw an error. */
  threw = false;
  /** A form was reset. */
  wasReset = false;
  readonly #records: MutationRecord[] = [];
  readonly #before = this.#state();
  #hasEffect = false;

  constructor(causes: Causes, signal: AbortSignal) {
    // Records are delivered in a microtask after the code that caused them, so `isInside` still holds for that code.
    const observer = new MutationObserver((records) => {
      if (causes.isInside) for (const record of records) this.#records.push(record);
    });
    for (const root of openRoots()) {
      observer.observe(root, {
        subtree: true,
        childList: true,
        characterData: true,
        attributeOldValue: true,
      });
      for (const type of EFFECTS)
        root.addEventListener(type, () => this.noteEffect(), { capture: true, signal });
    }
    signal.addEventListener('abort', () => observer.disconnect());
    addEventListener('error', () => (this.threw ||= causes.isInside), { signal });
    addEventListener('reset', () => (this.wasReset = true), { capture: true, signal });
    addEventListener('unhandledrejection', () => (this.threw = true), { signal });
  }

  /** Notes something that the browser did for the action, such as opening a mail program. */
  noteEffect(): void {
    this.#hasEffect = true;
  }

  /** Whether the action wrote to this element or put it on the page, even if with the same text as before. */
  wrote(element: Element): boolean {
    return this.#records.some(
      ({ type, target, addedNodes }) =>
        (type !== 'attributes' && contains(element, target)) ||
        [...addedNodes].some((added) => contains(added, element)),
    );
  }

  /** Whether the action changed an attribute of the element or of an ancestor, such as `hidden`. */
  toggled(element: Element): boolean {
    return this.#records.some(
      ({ type, target }) =>
        type === 'attributes' && target.parentElement?.parentElement && contains(target, element),
    );
  }

  /** The elements on the page that the action put text in. */
  get written(): Element[] {
    const nodes = this.#records.flatMap(({ type, target, addedNodes }) =>
      type === 'characterData' ? target : [...addedNodes],
    );
    const elements = new Set(nodes.map((node) => (node instanceof Element ? node : node.parentElement)));
    return [...elements].filter(
      (element): element is Element =>
        Boolean(element) && !elements.has(element!.parentElement) && isVisible(element!),
    );
  }

  /** Whether a person could tell that the action did something. */
  get areVisible(): boolean {
    if (this.#hasEffect || this.#state() !== this.#before) return true;
    const added = new Set(this.#records.flatMap(({ addedNodes }) => [...addedNodes]));
    const judged = new Map<Node, Set<string | null>>();
    return this.#records.some(({ target, attributeName, oldValue, addedNodes, removedNodes }) => {
      if (!attributeName) {
        const isGone = [...removedNodes].some((node) => !added.has(node));
        return isGone || !addedNodes.length ? isOnShow(target) : [...addedNodes].some(isOnShow);
      }
      // Only the first record knows the value from before the action.
      const names = judged.get(target) ?? judged.set(target, new Set()).get(target)!;
      if (names.has(attributeName) || added.has(target)) return false;
      names.add(attributeName);
      return (
        ((target as Element).getAttribute(attributeName) ?? '') !== (oldValue ?? '') ||
        isToggled(target, attributeName, oldValue)
      );
    });
  }

  #state(): string {
    return [location.href, scrollX, scrollY, fieldStates()].join();
  }
}

/** Whether an attribute such as `hidden` was added or removed. An empty `class` or `style` is the same as none. */
function isToggled(target: Node, name: string, oldValue: string | null): boolean {
  return !/^(class|style)$/.test(name) && (target as Element).hasAttribute(name) === (oldValue === null);
}

function isOnShow(node: Node): boolean {
  const element =
    node instanceof Element ? node : (node.parentElement ?? (node.getRootNode() as ShadowRoot).host);
  return Boolean(element) && isVisible(element);
}
