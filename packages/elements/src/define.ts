const OURS: unique symbol = /* @__PURE__ */ Symbol.for('menupan.element');

/** Defines a custom element unless its tag is taken, and returns whether it did. It does nothing on a server. */
export function define(tag: string, element: CustomElementConstructor): boolean {
  if (typeof document === 'undefined') return false;
  const taken = customElements.get(tag);
  if (!taken) customElements.define(tag, Object.assign(element, { [OURS]: true }));
  else if (!(OURS in taken))
    console.warn(`Menupan: another package has defined <${tag}>. Load only one of the two.`);
  return !taken;
}
