import { isCSSRequest, type Rollup } from 'vite';
import type { ReportedProblem } from '../../../site/src/problems.js';
import { pageOffers } from '../../../site/src/pages.js';
import { fromRoot } from '../../../site/src/paths.js';
import type { TypedTool } from '../extract/contract.js';
import { filesLoadedBy } from '../extract/call-needs.js';
import { SITE_ID } from '../generate/ids.js';
import { OWN_FOLDER } from '../generate/snippets.js';
import type { PluginSite } from '../plugin-site.js';
import { isInstalled, oncePerFile, reachableFrom, type ImporterMap, importChainTo } from './module-graph.js';

/** An entry of the build: an HTML page, or a script that imports `virtual:webmcp`. */
interface BuildEntry {
  name: string;
  /** The project's own scripts that run when this entry loads. */
  scripts: string[];
  tools: TypedTool[];
}

/**
 * Reports each tool that imports one page's entry script and is offered on another page. Its first call there
 * would run the wrong page's start-up code.
 */
export function entryScriptProblems(
  graph: Rollup.PluginContext,
  site: PluginSite,
  tools: TypedTool[],
): ReportedProblem[] {
  const entries = entriesOf(graph, site, tools);
  const owners = new Map(entries.flatMap((entry) => entry.scripts.map((script) => [script, entry.name])));
  if (entries.length < 2 || !owners.size) return [];
  const scriptsOf = oncePerFile((file) => {
    const importers = reachableFrom(graph, [file], true);
    return [...importers.keys()]
      .filter((id) => owners.has(id))
      .map((id) => ({ id, route: importChainTo(id, importers, site.config.root) }));
  });
  const problems = new Map<TypedTool, ReportedProblem>();
  for (const entry of entries) {
    let alreadyRun: ImporterMap | undefined;
    for (const tool of entry.tools) {
      const foreign = filesLoadedBy(tool)
        .flatMap(scriptsOf)
        .find(({ id }) => !(alreadyRun ??= reachableFrom(graph, entry.scripts, false)).has(id));
      if (!foreign || problems.has(tool)) continue;
      const message = `${tool.name}: a call on ${entry.name} would run the entry script of ${owners.get(foreign.id)} there: ${foreign.route}.
Move the tool and what it needs out of that script, or use @pages to offer the tool only on that script's page.`;
      problems.set(tool, { ...tool, severity: 'error', message });
    }
  }
  return [...problems.values()];
}

function entriesOf(graph: Rollup.PluginContext, site: PluginSite, tools: TypedTool[]): BuildEntry[] {
  const pages = [...site.pages.values()].map((page) => ({
    name: page.path,
    scripts: (graph.getModuleInfo(page.file)?.importedIds ?? []).filter(isOwnScript),
    tools: tools.filter((tool) => pageOffers(page, tool)),
  }));
  if (!graph.getModuleInfo(SITE_ID)) return pages;
  const scripts = [...graph.getModuleIds()].filter(
    (id) =>
      graph.getModuleInfo(id)?.isEntry &&
      !site.pages.has(id) &&
      reachableFrom(graph, [id], true).has(SITE_ID),
  );
  // Only the backend knows which pages load which entry, so a tool with `@pages` cannot be checked.
  const everywhere = tools.filter((tool) => !tool.pages);
  return [
    ...pages,
    ...scripts.map((id) => ({
      name: `a page of ${fromRoot(id, site.config.root)}`,
      scripts: [id],
      tools: everywhere,
    })),
  ];
}

/** Packages, generated modules and style sheets do not count as a page's start-up code. */
function isOwnScript(id: string): boolean {
  return !id.startsWith('\0') && !id.startsWith(OWN_FOLDER) && !isInstalled(id) && !isCSSRequest(id);
}
