import type { Plugin } from 'vite';
import { type Options, readOptions } from './options.js';
import { createPlugins } from './plugins.js';
import { checkSetup } from './check-setup.js';

export type { Options };

/** Offers the project's `@tool` functions and HTML tools to agents, and publishes a manifest of them. */
export default function webmcp(options: Options = {}): Plugin[] {
  return [checkSetup(), ...createPlugins(readOptions(options))];
}
