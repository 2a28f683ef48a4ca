import { resolve } from 'node:path';
import type { Rollup } from 'vite';
import { readPublicPages } from '../../site/src/folder.js';
import { mayUseElements, type SitePage } from '../../site/src/pages.js';
import { withForwardSlashes } from '../../site/src/paths.js';
import { getOrCreate } from './get-or-create.js';
import type { PageTraits } from './page-traits.js';
import { inputsOf, type PluginSite } from './plugin-site.js';

/**
 * Returns every HTML entry of a build. It waits until all are loaded, so the answer never depends on their
 * order.
 */
export async function allPages(
  context: Rollup.PluginContext,
  site: PluginSite,
): Promise<(SitePage & PageTraits)[]> {
  const { config, pages } = site;
  const inputs = inputsOf(site).filter((input) => input.endsWith('.html'));
  await Promise.all(
    inputs.map(async (input) => {
      const page = (await context.resolve(input)) ?? { id: withForwardSlashes(resolve(config.root, input)) };
      await context.load({ id: page.id });
    }),
  );
  return [...pages.values()];
}

/** Every page's loader asks the same question, so the answer is kept and a large site is searched only once. */
const htmlToolsBySite = new WeakMap<PluginSite, Promise<boolean>>();

/**
 * Whether any page of the site may have an HTML tool. Such a tool's form or link can lead to any other page,
 * which must then be able to report the outcome.
 */
export function mayHaveHtmlTools(
  context: Rollup.PluginContext,
  site: PluginSite,
): boolean | Promise<boolean> {
  // While the dev server or a watcher runs, such a page can be added at any time.
  if (site.config.command !== 'build' || context.meta.watchMode) return true;
  const lookThrough = async (): Promise<boolean> =>
    (await allPages(context, site)).some((page) => page.elements) ||
    (await readPublicPages(site.config.publicDir)).some((page) => mayUseElements(page.html));
  return getOrCreate(htmlToolsBySite, site, lookThrough);
}
