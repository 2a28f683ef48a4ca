import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Rollup } from 'vite';
import { checkTools } from '../../../runtime/src/checks/index.js';
import type { Extraction } from '../extract/contract.js';
import { SITE_ID } from '../generate/ids.js';
import { MANIFEST_FILES } from '../manifest/manifest.js';
import type { Settings } from '../options.js';
import type { Fault } from '../problems.js';
import { htmlInputsOnly, type Site } from '../site.js';
import { copiedPages, type Survey, survey } from '../survey.js';
import { entryFaults } from './entries.js';
import { missedFiles } from './missed-files.js';
import { nodeFaults, type NodeImports } from './node-imports.js';

const NO_TOOLS = `No tool was found. Put @tool in the doc comment of an exported function, or name files of them with webmcp({ usecases: 'src/usecase/**' }).
In HTML, wrap a form in <webmcp-tool>. [no-tools]`;

const NOT_LOADED = `The build has no HTML entry, so no page registers its tools. Add import 'virtual:webmcp' to the entry script.`;

/** The site's tools, and everything that is wrong with them, once the bundler has read every module. */
export async function examine(
  graph: Rollup.PluginContext,
  site: Site,
  { tools, problems }: Extraction,
  nodeImports: NodeImports,
  settings: Settings,
): Promise<Survey> {
  const { config } = site;
  const unseen = !htmlInputsOnly(config) && Boolean(graph.getModuleInfo(SITE_ID));
  const found = await survey(tools, [...site.pages.values(), ...(await copiedPages(config))], unseen, config);
  const faults: Fault[] = [
    ...problems,
    ...nodeFaults(graph, tools, nodeImports, config.root),
    ...entryFaults(graph, site, tools),
    ...found.faults,
    ...(await missedFiles(graph, config, settings)),
  ];
  const warn = (message: string): number => faults.push({ severity: 'warning', message });
  if (
    !found.listings.length &&
    !unseen &&
    !faults.some(({ severity }) => severity === 'error') &&
    !settings.checks.includes('no-tools')
  )
    warn(NO_TOOLS);
  for (const file of settings.manifest && config.publicDir ? MANIFEST_FILES : []) {
    if (!existsSync(join(config.publicDir, file))) continue;
    warn(
      `The build's manifest takes the place of ${file} from the public folder. Delete that file, or keep it with webmcp({ manifest: false }).`,
    );
  }
  if (tools.length && !site.pages.size && !unseen) warn(NOT_LOADED);
  for (const { place, tool, message, fix, code } of checkTools(found.checked, { off: settings.checks }))
    warn(`${place}  ${tool ? `${tool}: ` : ''}${message} [${code}]\n${fix}`);
  return { ...found, faults };
}
