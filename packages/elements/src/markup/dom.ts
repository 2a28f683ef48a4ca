/** The part of a DOM node that markup reading needs. The build supplies its own. */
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

/** A field that is not simply its controls: an editor, a picker, or one that `tool.fields` describes. */
export interface Widget<E = MarkupElement> {
  name: string;
  /** The controls that it takes over. The first holds what is sent, unless it has another name than the widget. */
  controls: E[];
  /** The element that its label is for. */
  face: E;
  /** Its values, as the agent would give them. */
  get(): string[];
  /** `wait` resolves when the page has finished reacting. It throws, or returns a text, to refuse the values. */
  set(values: string[], wait: () => Promise<void>): unknown;
  /** Returns a function that puts back what it holds now, where its values alone would lose something. */
  keep?(): (wait: () => Promise<void>) => unknown;
  /** The labels of its values, where those are not the values themselves. */
  labels?(): string[];
  /** What it offers to choose from, with the labels by value. */
  choices?: Map<string, string>;
  /** Where its schema differs from that of its controls. */
  schema?: {
    format?: string;
    isList?: boolean;
    isSearched?: boolean;
    note?: string;
    default?: string | string[];
  };
  /** It writes its values into the form only as that is submitted. */
  isLate?: boolean;
}

/** What a browser and the build each find out in their own way. Look-ups are in the tree of `near`. */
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
  /** What a script had put in a control when it was first read, if that is not what its markup says. */
  scriptedValue?(control: MarkupElement): string | undefined;
  /** Whether an address may be on the page's own origin. */
  mayBeLocal(address: string): boolean;
}

export const IGNORED = '[data-webmcp-ignore]';

/** A built-in member, even of a form with a control named `action`, `children` or `getAttribute`. */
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

/** An attribute that holds a keyword, in the one spelling that browsers read it as. */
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
