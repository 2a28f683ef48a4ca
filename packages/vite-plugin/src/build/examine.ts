import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Rollup } from 'vite';
import type { ReportedProblem } from '../../../site/src/faults.js';
import { findingsOf } from '../../../site/src/findings.js';
import { copiedPages } from '../../../site/src/folder.js';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import { type Survey, survey } from '../../../site/src/survey.js';
import type { Extraction, TypedTool } from '../extract/contract.js';
import { SCRIPTED_ELEMENTS_ID, SITE_ID } from '../generate/ids.js';
import { OWN_FOLDER } from '../generate/source.js';
import type { Settings } from '../options.js';
import { htmlInputsOnly, pagesBase, type PluginSite } from '../site.js';
import { entryFaults } from './entries.js';
import { missedFiles } from './missed-files.js';
import { nodeFaults, type NodeImports } from './node-imports.js';

const NOT_LOADED = `The build has no HTML entry, so no page registers its tools. Add import 'virtual:webmcp' to the entry script.`;

const IMPORTS_REGISTER =
  /(\bregister\b[^}]{0,200}\}|\*\s*as\s+[\w$]+)\s*from\s*["']menupan["']|import\(["']menupan["']\)/;
const ROUTER = /\b(pushState|navigation\.(navigate|addEventListener))\b/;

/** The site's tools, and everything that is wrong with them, once the bundler has read every module. */
export async function examine(
  graph: Rollup.PluginContext,
  site: PluginSite,
  { tools, problems }: Extraction,
  nodeImports: NodeImports,
  settings: Settings,
): Promise<Pick<Survey, 'listings' | 'faults'>> {
  const { config, framework } = site;
  const faults: ReportedProblem[] = [
    ...problems,
    ...nodeFaults(graph, tools, nodeImports, config.root),
    ...entryFaults(graph, site, tools),
    ...unregisteredClasses(graph, tools),
    ...(await missedFiles(graph, config, settings)),
  ];
  const warn = (message: string): number => faults.push({ severity: 'warning', message });
  for (const file of settings.manifest && config.publicDir ? MANIFEST_FILES : []) {
    if (!existsSync(join(config.publicDir, file))) continue;
    warn(
      `The build's manifest takes the place of ${file} from the public folder. Delete that file, or keep it with webmcp({ manifest: false }).`,
    );
  }
  const hasScriptedTools = Boolean(graph.getModuleInfo(SCRIPTED_ELEMENTS_ID));
  if (framework) {
    framework.built(tools, hasScriptedTools);
    return { listings: [], faults };
  }

  const unseen = !htmlInputsOnly(site) && Boolean(graph.getModuleInfo(SITE_ID));
  const found = await survey(tools, [...site.pages.values(), ...(await copiedPages(config.publicDir))], {
    root: config.root,
    base: pagesBase(site),
    // With a backend, `base` is the folder of the assets, so the paths stay as they were written.
    unseenBase: unseen ? '/' : undefined,
    routed: tools.some(({ pages }) => pages) && mentions(graph, ROUTER),
  });
  faults.push(...found.faults);
  if (tools.length && !site.pages.size && !unseen) warn(NOT_LOADED);
  const mayHaveMore = unseen || hasScriptedTools || faults.some(({ severity }) => severity === 'error');
  return {
    listings: found.listings,
    faults: [...faults, ...findingsOf(found, settings.checks, mayHaveMore)],
  };
}

function unregisteredClasses(graph: Rollup.PluginContext, tools: TypedTool[]): ReportedProblem[] {
  const methods = tools.filter(({ ofInstances }) => ofInstances);
  if (!methods.length || mentions(graph, IMPORTS_REGISTER)) return [];
  return methods.map((tool) => ({
    ...tool,
    severity: 'warning',
    message: `${tool.name}: no script offers this method. Call register(instance), or export one instance of its class: export const one = new ${tool.exportName}().`,
  }));
}

/** Whether the code of any module but ours matches. */
function mentions(graph: Rollup.PluginContext, pattern: RegExp): boolean {
  const ids = [...graph.getModuleIds()].filter((id) => !id.startsWith(OWN_FOLDER));
  return ids.some((id) => pattern.test(graph.getModuleInfo(id)?.code ?? ''));
}
