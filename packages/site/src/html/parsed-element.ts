import { compile, type Options } from 'css-select';
import { type DefaultTreeAdapterTypes as Tree, parse } from 'parse5';
import type { MarkupElement, MarkupNode } from '../../../elements/src/markup/dom.js';

type SelectorTest = (element: ParsedElement) => boolean;

/**
 * An element that parse5 has read. It has the small part of the DOM that `elements/src/markup` uses, so the
 * build can read tools with the same code as the browser.
 */
export class ParsedElement implements MarkupElement {
  readonly nodeType = 1;
  readonly localName: string;
  readonly parentElement: ParsedElement | null;
  readonly childNodes: MarkupNode[] = [];
  readonly children: ParsedElement[] = [];
  /** The document or the declarative shadow root that this element is in. */
  readonly root: ParsedElement;
  readonly shadowRoot?: ParsedElement;
  /** The content of a `<template>`. */
  readonly content?: ParsedElement;
  /** Lines and columns are counted from 1. */
  readonly line: number;
  readonly column: number;
  readonly #attributes: Map<string, string>;

  constructor(node: Tree.ParentNode, parent: ParsedElement | null) {
    const element = 'tagName' in node ? node : undefined;
    this.localName = node.nodeName;
    this.parentElement = parent;
    this.root = parent?.root ?? this;
    this.line = element?.sourceCodeLocation?.startLine ?? 1;
    this.column = element?.sourceCodeLocation?.startCol ?? 1;
    this.#attributes = new Map(element?.attrs.map(({ name, value }) => [name, value]));
    if ('content' in node) this.content = new ParsedElement(node.content, null);
    for (const child of node.childNodes) {
      if ('value' in child) this.childNodes.push({ nodeType: 3, textContent: child.value });
      if (!('tagName' in child)) continue;
      const parsed = new ParsedElement(child, this);
      if (parsed.getAttribute('shadowrootmode')?.toLowerCase() === 'open') this.shadowRoot = parsed.content;
      this.childNodes.push(parsed);
      this.children.push(parsed);
    }
  }

  get textContent(): string {
    return this.childNodes.map((node) => node.textContent).join('');
  }

  getAttribute(name: string): string | null {
    return this.#attributes.get(name) ?? null;
  }

  getAttributeNames(): string[] {
    return [...this.#attributes.keys()];
  }

  matches(selector: string): boolean {
    return compiledSelector(selector)(this);
  }

  closest(selector: string): ParsedElement | null {
    return this.matches(selector) ? this : (this.parentElement?.closest(selector) ?? null);
  }

  contains(other: MarkupNode | null): boolean {
    return other === this || (other instanceof ParsedElement && this.contains(other.parentElement));
  }

  querySelector(selector: string): ParsedElement | null {
    return this.querySelectorAll(selector)[0] ?? null;
  }

  querySelectorAll(selector: string): ParsedElement[] {
    return this.descendants().filter(compiledSelector(selector));
  }

  /** Lists the descendants in document order. With `shadows`, it includes those in open shadow roots. */
  descendants(shadows = false, found: ParsedElement[] = []): ParsedElement[] {
    if (shadows) this.shadowRoot?.descendants(shadows, found);
    for (const child of this.children) {
      found.push(child);
      child.descendants(shadows, found);
    }
    return found;
  }
}

export function parseDocument(html: string): ParsedElement {
  return new ParsedElement(parse(html.replace(/^\uFEFF/, ''), { sourceCodeLocationInfo: true }), null);
}

const SELECTOR_OPTIONS: Options<ParsedElement, ParsedElement> = {
  relativeSelector: false,
  adapter: {
    isTag: (_node): _node is ParsedElement => true,
    getName: (element) => element.localName,
    getAttributeValue: (element, name) => element.getAttribute(name) ?? undefined,
    hasAttrib: (element, name) => element.getAttribute(name) !== null,
    getChildren: (element) => element.children,
    getParent: (element) => element.parentElement,
    getSiblings: (element) => element.parentElement?.children ?? [element],
    getText: (element) => element.textContent,
    removeSubsets: (elements) => elements,
  },
  pseudos: {
    // css-select's own `:disabled` misses the controls in a disabled fieldset.
    disabled:
      ':is([disabled], optgroup[disabled] > option, fieldset[disabled] > :not(legend:first-of-type), fieldset[disabled] > :not(legend:first-of-type) *)',
  },
};

const compiledSelectors = new Map<string, SelectorTest>();

function compiledSelector(selector: string): SelectorTest {
  let test = compiledSelectors.get(selector);
  if (!test) {
    // css-select accepts an empty or unfinished selector that browsers reject, and the build must agree with
    // them.
    if (/^\s*([>+~]|$)|[>+~,#.]\s*$/.test(selector)) throw new SyntaxError(`Not a selector: ${selector}`);
    compiledSelectors.set(selector, (test = compile(selector, SELECTOR_OPTIONS)));
  }
  return test;
}
