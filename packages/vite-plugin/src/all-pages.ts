import { resolve } from 'node:path';
import type { Rollup } from 'vite';
import { copiedPages } from '../../site/src/folder.js';
import { mayUseElements, type SitePage } from '../../site/src/pages.js';
import { slashed } from '../../site/src/paths.js';
import type { PageTraits } from './page.js';
import { inputsOf, type PluginSite } from './site.js';

/** Every HTML entry of a build, once all have been read, so that an answer never depends on which came first. */
export async function allPages(
  context: Rollup.PluginContext,
  site: PluginSite,
): Promise<(SitePage & PageTraits)[]> {
  const { config, pages } = site;
  const inputs = inputsOf(site).filter((input) => input.endsWith('.html'));
  await Promise.all(
    inputs.map(async (input) => {
      const page = (await context.resolve(input)) ?? { id: slashed(resolve(config.root, input)) };
      await context.load({ id: page.id });
    }),
  );
  return [...pages.values()];
}

/** Each page's loader asks, and a large site must be looked through only once. */
const answers = new WeakMap<PluginSite, Promise<boolean>>();

/** Whether any page of the site may have a form or a link as a tool, which any other page may answer. */
export function mayHaveHtmlTools(
  context: Rollup.PluginContext,
  site: PluginSite,
): boolean | Promise<boolean> {
  // Pages come and go while the dev server or a watcher runs.
  if (site.config.command !== 'build' || context.meta.watchMode) return true;
  const lookThrough = async (): Promise<boolean> =>
    (await allPages(context, site)).some((page) => page.elements) ||
    (await copiedPages(site.config.publicDir)).some((page) => mayUseElements(page.html));
  return answers.get(site) ?? answers.set(site, lookThrough()).get(site)!;
}
