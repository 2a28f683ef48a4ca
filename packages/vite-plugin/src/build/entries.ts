import { isCSSRequest, type Rollup } from 'vite';
import type { ReportedProblem } from '../../../site/src/faults.js';
import { offers } from '../../../site/src/pages.js';
import { fromRoot } from '../../../site/src/paths.js';
import type { TypedTool } from '../extract/contract.js';
import { filesOf } from '../extract/references.js';
import { SITE_ID } from '../generate/ids.js';
import { OWN_FOLDER } from '../generate/source.js';
import type { PluginSite } from '../site.js';
import { installed, oncePerFile, reach, type Reached, routeTo } from './imports.js';

/** A page, or a script that imports `virtual:webmcp`, with the scripts that start it and the tools it offers. */
interface BuildEntry {
  name: string;
  scripts: string[];
  tools: TypedTool[];
}

/** Tools whose first call would run one page's entry script on a page that does not run it anyway. */
export function entryFaults(
  graph: Rollup.PluginContext,
  site: PluginSite,
  tools: TypedTool[],
): ReportedProblem[] {
  const entries = entriesOf(graph, site, tools);
  const owners = new Map(entries.flatMap((entry) => entry.scripts.map((script) => [script, entry.name])));
  if (entries.length < 2 || !owners.size) return [];
  const scriptsOf = oncePerFile((file) => {
    const importers = reach(graph, [file], true);
    return [...importers.keys()]
      .filter((id) => owners.has(id))
      .map((id) => ({ id, route: routeTo(id, importers, site.config.root) }));
  });
  const faults = new Map<TypedTool, ReportedProblem>();
  for (const entry of entries) {
    let own: Reached | undefined;
    for (const tool of entry.tools) {
      const foreign = filesOf(tool)
        .flatMap(scriptsOf)
        .find(({ id }) => !(own ??= reach(graph, entry.scripts, false)).has(id));
      if (!foreign || faults.has(tool)) continue;
      const message = `${tool.name}: a call on ${entry.name} would run the entry script of ${owners.get(foreign.id)} there: ${foreign.route}.
Move the tool and what it needs out of that script, or keep the tool to that script's page with @pages.`;
      faults.set(tool, { ...tool, severity: 'error', message });
    }
  }
  return [...faults.values()];
}

function entriesOf(graph: Rollup.PluginContext, site: PluginSite, tools: TypedTool[]): BuildEntry[] {
  const pages = [...site.pages.values()].map((page) => ({
    name: page.path,
    scripts: (graph.getModuleInfo(page.file)?.importedIds ?? []).filter(isOwnScript),
    tools: tools.filter((tool) => offers(page, tool)),
  }));
  if (!graph.getModuleInfo(SITE_ID)) return pages;
  const scripts = [...graph.getModuleIds()].filter(
    (id) => graph.getModuleInfo(id)?.isEntry && !site.pages.has(id) && reach(graph, [id], true).has(SITE_ID),
  );
  // Only the backend knows which pages use which entry, so only tools of every page can be judged.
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

/** A package, a generated module or a style sheet is not a page's own program. */
function isOwnScript(id: string): boolean {
  return !id.startsWith('\0') && !id.startsWith(OWN_FOLDER) && !installed(id) && !isCSSRequest(id);
}
