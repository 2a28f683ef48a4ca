const OURS: unique symbol = /* @__PURE__ */ Symbol.for('menupan.element');

/** Defines an element, unless a copy of Menupan has. Does nothing on a server. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (typeof document === 'undefined') return;
  const taken = customElements.get(tag);
  if (!taken) customElements.define(tag, Object.assign(element, { [OURS]: true }));
  else if (!(OURS in taken))
    console.warn(`Menupan: another package has defined <${tag}>. Load only one of the two.`);
}
