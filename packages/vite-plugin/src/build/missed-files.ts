import { existsSync } from 'node:fs';
import type { ResolvedConfig, Rollup } from 'vite';
import type { ReportedProblem } from '../../../site/src/problems.js';
import { fromRoot } from '../../../site/src/paths.js';
import { findScripts, fileMentionsToolTag, isBrowserScript } from '../discover.js';
import { OWN_FOLDER } from '../generate/snippets.js';
import type { Settings } from '../options.js';
import { isInstalled } from './module-graph.js';

const COMPONENT = /\.(astro|vue|svelte)$/;

/** Warns of a glob that matches no script, and of a `@tool` in a file that is not searched for tools. */
export async function missedFileWarnings(
  graph: Rollup.PluginContext,
  config: ResolvedConfig,
  settings: Settings,
): Promise<ReportedProblem[]> {
  const { root } = config;
  const messages: string[] = [];
  for (const option of ['include', 'usecases'] as const) {
    for (const pattern of settings[option]) {
      if (pattern.startsWith('!') || (await findScripts(config, [pattern], settings)).length) continue;
      messages.push(`Option "${option}" has ${JSON.stringify(pattern)}, which matches no script, apart from any that are excluded.
Write it relative to Vite's root, ${root}.`);
    }
  }
  if (!settings.include.length && !settings.usecases.some((pattern) => pattern.startsWith('..'))) {
    const outside = [...graph.getModuleIds()].filter(
      (id) =>
        !id.startsWith('\0') &&
        !id.startsWith(`${root}/`) &&
        !id.startsWith(OWN_FOLDER) &&
        isBrowserScript(id, root),
    );
    for (const file of outside.filter((id) => existsSync(id) && fileMentionsToolTag(id)).sort())
      messages.push(
        `${fromRoot(file, root)} has @tool, but it is outside Vite's root, so its tools are not offered. Add the file to the option "include".`,
      );
  }
  const components = new Set(
    [...graph.getModuleIds()].map((id) => id.replace(/\?.*/, '')).filter((id) => COMPONENT.test(id)),
  );
  for (const file of [...components]
    .filter((id) => !isInstalled(id) && existsSync(id) && fileMentionsToolTag(id))
    .sort())
    messages.push(
      `${fromRoot(file, root)} has @tool, but only a .ts or .js file can declare a tool. Move the function to one.`,
    );
  return messages.map((message) => ({ severity: 'warning', message }));
}
