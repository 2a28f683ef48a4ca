// The DOM's own look-ups stop at shadow roots. The functions here also search open shadow roots.

/** `root` and every open shadow root below it. */
export function* openRoots(root: Document | ShadowRoot = document): Generator<Document | ShadowRoot> {
  yield root;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let node; (node = walker.nextNode() as Element | null);) {
    // A form's controls shadow its properties, so `shadowRoot` may be an input.
    if (node.shadowRoot instanceof ShadowRoot) yield* openRoots(node.shadowRoot);
  }
}

export function queryDeep(selector: string): Element[] {
  return [...openRoots()].flatMap((root) => [...root.querySelectorAll(selector)]);
}

export function closestDeep(element: Element, selector: string): Element | undefined {
  const root = element.getRootNode();
  return (
    element.closest(selector) ?? (root instanceof ShadowRoot ? closestDeep(root.host, selector) : undefined)
  );
}
