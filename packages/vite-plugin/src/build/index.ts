import type { Plugin } from 'vite';
import { report } from '../../../site/src/faults.js';
import { buildManifest, manifestText } from '../../../site/src/manifest/build-manifest.js';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import type { Settings } from '../options.js';
import type { PluginSite, SiteOf } from '../site.js';
import type { NewFiles } from './new-files.js';
import { type NodeImports, recordNodeImports } from './node-imports.js';

/** Derives the tools beside the bundler's work, reports every problem at its end, and emits the manifest. */
export function buildSteps(siteOf: SiteOf, settings: Settings): Plugin {
  const nodeImports: NodeImports = new Map();
  const manifests = new WeakMap<PluginSite, string>();
  const watched = new Map<PluginSite, NewFiles>();
  return {
    name: 'menupan:build',
    apply: 'build',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',

    // After other plugins, which may generate source files.
    buildStart: {
      order: 'post',
      sequential: true,
      async handler() {
        const site = siteOf(this.environment);
        if (this.meta.watchMode && !watched.has(site)) {
          const { NewFiles } = await import('./new-files.js');
          await watched.set(site, new NewFiles(site.config, settings)).get(site)!.ready;
        }
        // A rebuild looks for files anew: the watcher knows only those that the last build used.
        site.typed.touch();
        void site.typed.current();
        // The compiler ends as soon as it has answered, before the bundler needs its own memory.
        if (this.meta.watchMode) this.addWatchFile(watched.get(site)!.listFile);
        else void site.typed.close();
      },
    },

    resolveId: recordNodeImports(nodeImports),

    watchChange(file) {
      for (const site of watched.keys()) site.typed.touch(file);
      nodeImports.delete(file);
    },

    async buildEnd(error) {
      const site = siteOf(this.environment);
      if (!this.meta.watchMode) await site.typed.close();
      const [extraction, { examine }] = await Promise.all([site.typed.current(), import('./examine.js')]);
      for (const file of this.meta.watchMode ? extraction.watchFiles : []) this.addWatchFile(file);
      const found = await examine(this, site, extraction, nodeImports, settings);
      // Our errors may be the cause of the bundler's, but a build that broke off says nothing of what is missing.
      const faults = found.faults.filter((fault) => !error || fault.severity === 'error');
      report(faults, site.config.root, settings.strict, (text) => this.warn(text));
      // Another client environment may write into the folder of the one that has the pages.
      const { name, config } = this.environment;
      const isGuest =
        name !== 'client' && config.build.outDir === site.config.environments.client?.build.outDir;
      if (settings.manifest && !site.framework && !isGuest)
        manifests.set(site, manifestText(buildManifest(settings.manifest, found.listings)));
    },

    generateBundle() {
      const source = manifests.get(siteOf(this.environment));
      if (source) for (const fileName of MANIFEST_FILES) this.emitFile({ type: 'asset', fileName, source });
    },

    async closeWatcher() {
      await Promise.all([...watched].flatMap(([site, newFiles]) => [site.typed.close(), newFiles.close()]));
    },
  };
}
