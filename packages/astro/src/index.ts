import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type SitePage, pageAt, type SurveyedTool } from '../../site/src/pages.js';
import { basePath, withoutTrailingSlash } from '../../site/src/paths.js';
import { PUBLIC_ID } from '../../vite-plugin/src/generate/ids.js';
import { type Options, readOptions } from '../../vite-plugin/src/options.js';
import { createPlugins } from '../../vite-plugin/src/plugins.js';
import type { AstroConfig, Integration, AstroRoute } from './astro-types.js';

export type { Options };

/**
 * Creates the Astro integration that offers a site's tools to agents through WebMCP. It takes the same options
 * as `menupan/vite`, and replaces that plugin in an Astro project.
 *
 * Pages need no script or import for their `@tool` functions and HTML tools. After `astro build`, the
 * integration checks the pages that Astro wrote and lists their tools in `.well-known/webmcp`. The build never
 * sees a page that is rendered on demand, so the manifest lacks that page's HTML tools, although they work.
 *
 * @throws If an option is unknown, or has a value of the wrong type.
 *
 * @example
 * ```js
 * // astro.config.mjs
 * import { defineConfig } from 'astro/config';
 * import webmcp from 'menupan/astro';
 *
 * export default defineConfig({ integrations: [webmcp({ manifest: { name: 'Tea shop' } })] });
 * ```
 */
export default function webmcp(options: Options = {}): Integration {
  const settings = readOptions(options);
  let config: AstroConfig;
  let routes: AstroRoute[] = [];
  let devUrl: () => string | undefined;
  let tools: SurveyedTool[] = [];
  let hasScriptedTools = false;
  const base = (): string => basePath(config.base);

  const plugins = createPlugins(settings, {
    base,
    built: (...found) => void ([tools, hasScriptedTools] = found),
    async render() {
      const paths = routes.flatMap(({ pathname }) => pathname ?? []);
      const pages = await Promise.all(
        paths.map((path) => renderPage(config, new URL(base(), devUrl()), path)),
      );
      return pages.filter((page) => page !== undefined);
    },
  });

  return {
    name: 'menupan',
    hooks: {
      'astro:config:setup'({ updateConfig, injectScript }) {
        updateConfig({ vite: { plugins } });
        injectScript('page', `import '${PUBLIC_ID}';`);
      },
      'astro:config:done': (done) => void (config = done.config),
      'astro:routes:resolved'(resolved) {
        routes = resolved.routes.filter(({ type, origin }) => type === 'page' && origin !== 'internal');
      },
      'astro:server:setup'({ server }) {
        devUrl = () => server.resolvedUrls?.local[0] ?? server.resolvedUrls?.network[0];
      },
      async 'astro:build:done'({ dir, logger }) {
        const { finishSite } = await import('./finish-site.js');
        const site = {
          dir: fileURLToPath(dir),
          root: fileURLToPath(config.root),
          publicDir: fileURLToPath(config.publicDir),
          base: base(),
          hasPagesOnDemand: routes.some(({ isPrerendered }) => !isPrerendered),
          hasScriptedTools,
          tools,
        };
        await finishSite(site, settings, (text) => logger.warn(text));
      },
    },
  };
}

/** Fetches one page from the dev server, and gives it the file name that a build would give it. */
async function renderPage(
  { root, trailingSlash }: AstroConfig,
  site: URL,
  path: string,
): Promise<SitePage | undefined> {
  const address =
    withoutTrailingSlash(site.href + encodeURI(path.slice(1))) + (trailingSlash === 'never' ? '' : '/');
  const response = await fetch(address, { redirect: 'manual' });
  const html = await response.text();
  const folder = fileURLToPath(root);
  return response.ok ? pageAt(folder, join(folder, path, 'index.html'), html) : undefined;
}
