// What the plugin's generated code leaves on `globalThis`, where every copy of the package finds it.

/** By tool name, each function whose module the page has run. */
export const FUNCTIONS: unique symbol = /* @__PURE__ */ Symbol.for('menupan.functions');

/** Settles once the page's typed tools are known. */
export const TOOLS_LOADING: unique symbol = /* @__PURE__ */ Symbol.for('menupan.tools');

export interface Mark {
  /** Gives the function, or the object or class that has the method. */
  get(): unknown;
  method?: string;
  /** `get` gives a class, and the method is that of its instances. */
  ofInstances?: boolean;
  conditional: boolean;
}

export interface Globals {
  [FUNCTIONS]?: Map<string, Mark>;
  [TOOLS_LOADING]?: Promise<unknown>;
}
