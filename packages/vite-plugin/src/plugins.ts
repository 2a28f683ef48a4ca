import type { Plugin } from 'vite';
import { buildSteps } from './build/index.js';
import { withoutInspector } from './build/without-inspector.js';
import { devServer } from './dev/index.js';
import { helpers } from './generate/helpers.js';
import { markFunctions } from './generate/mark-functions.js';
import { generatedModules } from './generate/modules.js';
import { plainImports } from './generate/plain-import.js';
import { scriptedElements } from './generate/scripted-elements.js';
import { injection } from './inject.js';
import type { Settings } from './options.js';
import { type Framework, sites } from './site.js';

/** The plugins that do the work, for Vite by itself or under a framework. */
export function createPlugins(settings: Settings, framework?: Framework): Plugin[] {
  const siteOf = sites(settings, framework);
  return [
    helpers(siteOf),
    generatedModules(siteOf, settings),
    markFunctions(siteOf),
    scriptedElements(),
    plainImports(),
    ...injection(siteOf, settings),
    buildSteps(siteOf, settings),
    withoutInspector(siteOf),
    devServer(siteOf, settings),
  ];
}
