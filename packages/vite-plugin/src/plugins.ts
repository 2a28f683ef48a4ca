import type { Plugin } from 'vite';
import { buildSteps } from './build/index.js';
import { withoutInspector } from './build/without-inspector.js';
import { devServer } from './dev/index.js';
import { callHelpers } from './generate/call-helpers.js';
import { markFunctions } from './generate/mark-functions.js';
import { generatedModules } from './generate/modules.js';
import { plainImports } from './generate/plain-import.js';
import { scriptedElements } from './generate/scripted-elements.js';
import { injectIntoPages } from './inject.js';
import type { Settings } from './options.js';
import { type Framework, createSiteLookup } from './plugin-site.js';

/** Creates the plugins that `menupan/vite` and `menupan/astro` share. Each of them has one task. */
export function createPlugins(settings: Settings, framework?: Framework): Plugin[] {
  const siteOf = createSiteLookup(settings, framework);
  return [
    callHelpers(siteOf),
    generatedModules(siteOf, settings),
    markFunctions(siteOf),
    scriptedElements(),
    plainImports(),
    ...injectIntoPages(siteOf, settings),
    buildSteps(siteOf, settings),
    withoutInspector(siteOf),
    devServer(siteOf, settings),
  ];
}
