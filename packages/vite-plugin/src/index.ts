import type { Plugin } from 'vite';
import { buildSteps } from './build/index.js';
import { withoutInspector } from './build/without-inspector.js';
import { devServer } from './dev/index.js';
import { markFunctions } from './generate/mark-functions.js';
import { generatedModules } from './generate/modules.js';
import { plainImports } from './generate/plain-import.js';
import { injection } from './inject.js';
import { type Options, readOptions } from './options.js';
import { sites } from './site.js';

export type { Options };

/** Offers the project's `@tool` functions and HTML tools to agents, and publishes a manifest of them. */
export default function webmcp(options: Options = {}): Plugin[] {
  const settings = readOptions(options);
  const siteOf = sites(settings);
  return [
    generatedModules(siteOf, settings),
    markFunctions(siteOf),
    plainImports(),
    ...injection(siteOf, settings),
    buildSteps(siteOf, settings),
    withoutInspector(siteOf),
    devServer(siteOf, settings),
  ];
}
