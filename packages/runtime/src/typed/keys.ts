// What the plugin's generated code leaves on `globalThis`, where every copy of the package finds it.

/** By tool name, a getter for each function whose module the page has run. */
export const FUNCTIONS: unique symbol = /* @__PURE__ */ Symbol.for('menupan.functions');

/** Settles once the page's typed tools are known. */
export const TOOLS_LOADING: unique symbol = /* @__PURE__ */ Symbol.for('menupan.tools');

export interface Globals {
  [FUNCTIONS]?: Map<string, () => unknown>;
  [TOOLS_LOADING]?: Promise<unknown>;
}
