// A generated module's id holds its whole description as JSON, so its code can be written from the id alone.
/** The generated modules, from the first that a browser loads to the last. */
export type GeneratedModule =
  /**
   * A test of whether the bundler follows the `import()` that `plain-import.ts` writes. No browser loads it.
   */
  | { kind: 'probe' }
  /** The module that installs the polyfill in a browser without WebMCP. */
  | { kind: 'polyfill' }
  /**
   * The feature test of one HTML page, which loads the rest if the browser has WebMCP. A loader with no
   * `page` loads no typed tools. `scripted` says that the page has a script, and so may change its address
   * without a load.
   */
  | { kind: 'loader'; page?: string; elements: boolean; scripted?: boolean; dropIn?: boolean }
  /** The module `virtual:webmcp`, which is the feature test for pages that Vite never sees. */
  | { kind: 'site' }
  /** The module that picks tools by the page's address, and picks again when the address changes. */
  | { kind: 'router'; page?: string }
  /** The module that registers a group of tools, with their names, descriptions and schemas. */
  | { kind: 'tools'; group: ScopeGroup }
  /** The module that the first call loads. It says how to reach and call each function of a group. */
  | { kind: 'handlers'; group: ScopeGroup }
  /** The module that imports the tool functions of one source file. `file` is relative to the root. */
  | { kind: 'functions'; file: string };

/** The module that imports one tool's Standard Schemas, and the object that it is a method of. */
export interface HelpersModule {
  kind: 'helpers';
  tool: string;
}

/**
 * A list of indexes into `scopesOf(tools)`. Pages with the same tools have the same group, and so share a
 * chunk.
 */
export type ScopeGroup = number[];

export const PUBLIC_ID = 'virtual:webmcp';

export const GENERATED_ID: RegExp = /^\0?menupan:([\w-]+)\//;

/** Returns the specifier that imports a generated module. The bundler names the chunk after its last part. */
export function specifierOf(module: GeneratedModule | HelpersModule): string {
  return `menupan:${Buffer.from(JSON.stringify(module)).toString('base64url')}/webmcp-${module.kind}`;
}

export function devUrlOf(module: GeneratedModule, base: string): string {
  return `${base}@id/__x00__${specifierOf(module)}`;
}

export function parseId<Module = GeneratedModule>(id: string): Module | undefined {
  const encoded = GENERATED_ID.exec(id)?.[1];
  return encoded && JSON.parse(Buffer.from(encoded, 'base64url').toString());
}

/** The id that `virtual:webmcp` resolves to. */
export const SITE_ID = `\0${specifierOf({ kind: 'site' })}`;

/** The id of the loader that is added to a script which creates one of our elements. */
export const SCRIPTED_ELEMENTS_ID = `\0${specifierOf({ kind: 'loader', elements: true })}`;
