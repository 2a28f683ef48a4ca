import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Rollup } from 'vite';
import type { ReportedProblem } from '../../../site/src/problems.js';
import { checkWarnings } from '../../../site/src/check-warnings.js';
import { readPublicPages } from '../../../site/src/folder.js';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import { type Survey, surveySite } from '../../../site/src/survey.js';
import type { Extraction, TypedTool } from '../extract/contract.js';
import { SCRIPTED_ELEMENTS_ID, SITE_ID } from '../generate/ids.js';
import { OWN_FOLDER } from '../generate/snippets.js';
import type { Settings } from '../options.js';
import { htmlInputsOnly, pagesBase, type PluginSite } from '../plugin-site.js';
import { entryScriptProblems } from './entry-scripts.js';
import { missedFileWarnings } from './missed-files.js';
import { nodeImportProblems, type NodeImports } from './node-imports.js';

const NOT_LOADED = `The build has no HTML entry, so no page registers its tools. Add import 'virtual:webmcp' to the entry script.`;

const IMPORTS_REGISTER =
  /(\bregister\b[^}]{0,200}\}|\*\s*as\s+[\w$]+)\s*from\s*["']menupan["']|import\(["']menupan["']\)/;
const ROUTER = /\b(pushState|navigation\.(navigate|addEventListener))\b/;

/** Lists a build's tools and all their problems. Call it once the bundler has read every module. */
export async function surveyBuild(
  graph: Rollup.PluginContext,
  site: PluginSite,
  extraction: Extraction,
  nodeImports: NodeImports,
  settings: Settings,
): Promise<Pick<Survey, 'listings' | 'problems'>> {
  const { config, framework } = site;
  const { tools } = extraction;
  const problems: ReportedProblem[] = [
    ...extraction.problems,
    ...nodeImportProblems(graph, tools, nodeImports, config.root),
    ...entryScriptProblems(graph, site, tools),
    ...unregisteredClasses(graph, tools),
    ...(await missedFileWarnings(graph, config, settings)),
  ];
  const warn = (message: string): number => problems.push({ severity: 'warning', message });
  for (const file of settings.manifest && config.publicDir ? MANIFEST_FILES : []) {
    if (!existsSync(join(config.publicDir, file))) continue;
    warn(
      `The build's manifest replaces ${file} from the public folder. Delete that file, or keep it with webmcp({ manifest: false }).`,
    );
  }
  const hasScriptedTools = Boolean(graph.getModuleInfo(SCRIPTED_ELEMENTS_ID));
  // A framework renders its pages after this build, and surveys them itself.
  if (framework) {
    framework.built(tools, hasScriptedTools);
    return { listings: [], problems };
  }

  const hasBackendPages = !htmlInputsOnly(site) && Boolean(graph.getModuleInfo(SITE_ID));
  const found = await surveySite(
    tools,
    [...site.pages.values(), ...(await readPublicPages(config.publicDir))],
    {
      root: config.root,
      base: pagesBase(site),
      // With a backend, `base` says only where the assets are, so the paths of `@pages` stay as they were
      // written.
      serverRenderedBase: hasBackendPages ? '/' : undefined,
      hasRouter: tools.some(({ pages }) => pages) && anyModuleMatches(graph, ROUTER),
    },
  );
  problems.push(...found.problems);
  if (tools.length && !site.pages.size && !hasBackendPages) warn(NOT_LOADED);
  const mayHaveUnseenTools =
    hasBackendPages || hasScriptedTools || problems.some(({ severity }) => severity === 'error');
  return {
    listings: found.listings,
    problems: [...problems, ...checkWarnings(found, settings.checks, mayHaveUnseenTools)],
  };
}

/** Warns of methods that need `register(instance)`, in a project where no script imports `register`. */
function unregisteredClasses(graph: Rollup.PluginContext, tools: TypedTool[]): ReportedProblem[] {
  const methods = tools.filter(({ ofInstances }) => ofInstances);
  if (!methods.length || anyModuleMatches(graph, IMPORTS_REGISTER)) return [];
  return methods.map((tool) => ({
    ...tool,
    severity: 'warning',
    message: `${tool.name}: no script offers this method. Call register(instance), or export one instance of its class: export const one = new ${tool.exportName}().`,
  }));
}

/** Whether the code of any module matches `pattern`. Menupan's own modules are not searched. */
function anyModuleMatches(graph: Rollup.PluginContext, pattern: RegExp): boolean {
  const ids = [...graph.getModuleIds()].filter((id) => !id.startsWith(OWN_FOLDER));
  return ids.some((id) => pattern.test(graph.getModuleInfo(id)?.code ?? ''));
}
