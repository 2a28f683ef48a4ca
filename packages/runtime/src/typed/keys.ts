// The plugin's generated code stores these values on `globalThis`, where every copy of the package can find them.

/** The key of a map from tool names to the functions whose modules have run. */
export const FUNCTIONS: unique symbol = /* @__PURE__ */ Symbol.for('menupan.functions');

/** The key of a promise that settles once the page's typed tools are known. */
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
