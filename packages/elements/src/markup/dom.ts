/** The part of a DOM node that reading markup needs. The build implements it without a browser. */
export interface MarkupNode {
  readonly nodeType: number;
  readonly textContent: string | null;
}

export interface MarkupElement extends MarkupNode {
  readonly localName: string;
  readonly parentElement: MarkupElement | null;
  readonly childNodes: Iterable<MarkupNode>;
  getAttribute(name: string): string | null;
  getAttributeNames(): string[];
  matches(selector: string): boolean;
  closest(selector: string): MarkupElement | null;
  contains(other: MarkupNode | null): boolean;
  querySelector(selector: string): MarkupElement | null;
  querySelectorAll(selector: string): Iterable<MarkupElement>;
}

/** Resolves once the page has reacted to a gesture: its requests have ended, and its timers due within `patienceMs` have run. */
export type WaitForPage = (patienceMs?: number) => Promise<void>;

/** A field that cannot be filled in by setting a control's value: an editor, a picker, or an entry of `tool.fields`. */
export interface Widget<E = MarkupElement> {
  name: string;
  /** The native controls that the widget manages. The first holds what is sent, if it has the widget's name. */
  controls: E[];
  /** The element that the person sees, and that the widget's label points at. */
  face: E;
  /** Returns the current values, in the form that an agent would give them. */
  get(): string[];
  /** Enters values, and refuses them by throwing or returning a message. */
  set(values: string[], wait: WaitForPage): unknown;
  /**
   * Returns a function that restores the current content, for content that `get` cannot express, such as
   * formatting.
   */
  keep?(): (wait: WaitForPage) => unknown;
  /** Returns the labels of the current values, if those differ from the values. */
  labels?(): string[];
  /** Maps the value of each option to its label. */
  choices?: Map<string, string>;
  /** How the widget's schema differs from that of its controls. */
  schema?: {
    format?: string;
    isList?: boolean;
    isSearched?: boolean;
    note?: string;
    default?: string | string[];
  };
  /** The widget may write its values to the form only when the form is submitted. */
  isLate?: boolean;
}

/** The look-ups that the browser and the build each implement. They search the document or shadow root of `near`. */
export interface PageLookups {
  /** The controls and buttons that a form owns, in document order. */
  controlsOf(form: MarkupElement): MarkupElement[];
  /** Whether the element's own style hides it, whatever its ancestors do. */
  isStyledAway(element: MarkupElement): boolean;
  /** The elements whose `attribute` is `value`. */
  lookUp(near: MarkupElement, attribute: 'id' | 'for', value: string): MarkupElement[];
  select(near: MarkupElement, selector: string): MarkupElement[];
  /** The form's editors, pickers and the like. Only a browser sees them. */
  widgetsOf?(form: MarkupElement): Widget[];
  /** Returns the value that a script had put in a control when it was first read, if that differs from the markup. */
  scriptedValue?(control: MarkupElement): string | undefined;
  /** Whether an address may be on the page's own origin. */
  mayBeLocal(address: string): boolean;
}

/** Matches the parts of a page that its author keeps from agents. */
export const IGNORED = '[data-webmcp-ignore]';

/**
 * Reads a built-in property or method. A form's controls hide the members that they are named after, so with
 * `<input name="action">`, `form.action` would be that input.
 */
export function builtIn<T extends object, K extends keyof T>(node: T, key: K): T[K] {
  const member = node[key];
  if (typeof member === 'function') return member;
  const prototype: object = Object.getPrototypeOf(node);
  return Reflect.get(key in prototype ? prototype : node, key, node) as T[K];
}

export function attr(element: MarkupElement, name: string): string | null {
  return builtIn(element, 'getAttribute').call(element, name);
}

export function hasAttr(element: MarkupElement, name: string): boolean {
  return attr(element, name) !== null;
}

export function matches(element: MarkupElement, selector: string): boolean {
  return builtIn(element, 'matches').call(element, selector);
}

export function closest<E extends MarkupElement>(element: E, selector: string): E | null {
  return builtIn(element as MarkupElement, 'closest').call(element, selector) as E | null;
}

export function queryAll<E extends MarkupElement = Element>(
  root: Pick<MarkupElement, 'querySelectorAll'>,
  selector: string,
): E[] {
  return [...builtIn(root, 'querySelectorAll').call(root, selector)] as E[];
}

/** Reads an attribute that holds a keyword, trimmed and in lower case. */
export function keywordAttr(element: MarkupElement, name: string): string {
  return attr(element, name)?.trim().toLowerCase() ?? '';
}

export function numberAttr(element: MarkupElement, name: string): number | undefined {
  const number = Number(keywordAttr(element, name) || NaN);
  return Number.isFinite(number) ? number : undefined;
}

export function collapseSpaces(text: string | null | undefined): string {
  return text?.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '') ?? '';
}

/** Adds `item` to the list under `key`. */
export function addTo<K, V>(
  lists: { get(key: K): V[] | undefined; set(key: K, list: V[]): unknown },
  key: K,
  item: V,
): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
