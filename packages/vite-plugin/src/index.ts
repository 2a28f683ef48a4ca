import type { Plugin } from 'vite';
import { type Options, readOptions } from './options.js';
import { createPlugins } from './plugins.js';
import { checkSetup } from './check-setup.js';

export type { Options };

/**
 * Creates the Vite plugin that offers a site's tools to agents through WebMCP. It needs Vite 7 or 8.
 *
 * The plugin derives a schema from the types of each exported function that is tagged `@tool`, and registers
 * the tools on the site's pages. It loads the elements for pages that use `<webmcp-tool>`, `<webmcp-site>` or
 * `<form toolname>`, and writes the manifest to `.well-known/webmcp`. A mistake in a tool fails the build with
 * its file and line, and shows in the dev server's overlay.
 *
 * @throws If an option is unknown, or has a value of the wrong type.
 *
 * @example
 * ```ts
 * // vite.config.ts
 * import webmcp from 'menupan/vite';
 *
 * export default { plugins: [webmcp({ manifest: { name: 'Tea shop' } })] };
 * ```
 */
export default function webmcp(options: Options = {}): Plugin[] {
  return [checkSetup(), ...createPlugins(readOptions(options))];
}
