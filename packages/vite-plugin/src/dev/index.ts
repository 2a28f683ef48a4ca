import type { Plugin } from 'vite';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import type { Settings } from '../options.js';
import { pagesBase, type SiteOf } from '../plugin-site.js';
import type { DevSession } from './session.js';

/**
 * These packages are plain ES modules, so Vite need not pre-bundle them. If it did, it would discover them
 * only when the first call loads them, and would reload the page in the middle of that call.
 */
const NOT_PREBUNDLED = [
  'menupan',
  'lit',
  '@lit/reactive-element',
  '@cfworker/json-schema',
  '@valibot/to-json-schema',
  '@w3c/webmcp-polyfill',
];

/** Keeps the tools, the manifest and the error overlay current while the dev server runs. */
export function devServer(siteOf: SiteOf, settings: Settings): Plugin {
  const sessions = new WeakMap<object, DevSession>();
  return {
    name: 'menupan:dev',
    apply: 'serve',
    applyToEnvironment: (environment) => environment.name === 'client',
    config: () => ({ optimizeDeps: { exclude: NOT_PREBUNDLED } }),

    async configureServer(server) {
      const { DevSession } = await import('./session.js');
      const { client } = server.environments;
      const session = new DevSession(server, siteOf(client), settings);
      sessions.set(client, session);
      if (settings.inspector && server.config.publicDir) {
        const { inspectCopiedPages } = await import('./copied-pages.js');
        server.middlewares.use(inspectCopiedPages(server.config));
      }
      if (!settings.manifest) return;
      const paths = MANIFEST_FILES.map((file) => pagesBase(siteOf(client)) + file);
      server.middlewares.use((request, response, next) => {
        if (!paths.includes((request.originalUrl ?? request.url!).replace(/\?.*/, ''))) return next();
        session.manifest().then((text) => {
          response
            .writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-cache' })
            .end(text);
        }, next);
      });
    },

    watchChange(file) {
      sessions.get(this.environment)?.fileChanged(file);
    },

    async buildEnd() {
      await sessions.get(this.environment)?.close();
    },
  };
}
