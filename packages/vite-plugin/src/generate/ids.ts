/** The generated modules, from the first that a browser loads to the last. */
export type Generated =
  /** Tries out a spelling of `import()` on the bundler. Nothing imports it. */
  | { kind: 'probe' }
  | { kind: 'polyfill' }
  /** The feature test of one HTML page. Without its path, it has no typed tools. Only a script can change its address. */
  | { kind: 'loader'; page?: string; elements: boolean; scripted?: boolean; dropIn?: boolean }
  /** `virtual:webmcp`: the feature test of pages that Vite never sees. */
  | { kind: 'site' }
  /** Picks tools by the page's address, and follows it. */
  | { kind: 'router'; page?: string }
  /** The descriptors of a group of tools. */
  | { kind: 'tools'; group: Group }
  | { kind: 'handlers'; group: Group }
  /** The tools of one source file, which is given from the root. */
  | { kind: 'functions'; file: string };

/** The Standard Schemas and the receiver of one tool. */
export interface HelpersOf {
  kind: 'helpers';
  tool: string;
}

/** Indexes into `scopesOf(tools)`. Pages with the same tools have the same group, and so share a chunk. */
export type Group = number[];

export const PUBLIC_ID = 'virtual:webmcp';

export const GENERATED_ID: RegExp = /^\0?menupan:([\w-]+)\//;

/** What to import. It describes the module in full, and its last part names the chunk. */
export function specifierOf(module: Generated | HelpersOf): string {
  return `menupan:${Buffer.from(JSON.stringify(module)).toString('base64url')}/webmcp-${module.kind}`;
}

export function devUrlOf(module: Generated, base: string): string {
  return `${base}@id/__x00__${specifierOf(module)}`;
}

export function parseId<Module = Generated>(id: string): Module | undefined {
  const encoded = GENERATED_ID.exec(id)?.[1];
  return encoded && JSON.parse(Buffer.from(encoded, 'base64url').toString());
}

/** What `virtual:webmcp` resolves to. */
export const SITE_ID = `\0${specifierOf({ kind: 'site' })}`;

/** The loader of a script that creates elements. */
export const SCRIPTED_ELEMENTS_ID = `\0${specifierOf({ kind: 'loader', elements: true })}`;
