import type { Plugin } from 'vite';
import { reportProblems } from '../../../site/src/problems.js';
import { buildManifest, manifestText } from '../../../site/src/manifest/build-manifest.js';
import { MANIFEST_FILES } from '../../../site/src/manifest/manifest.js';
import type { Settings } from '../options.js';
import type { PluginSite, SiteOf } from '../plugin-site.js';
import type { ToolFileWatcher } from './tool-file-watcher.js';
import { type NodeImports, recordNodeImports } from './node-imports.js';

/**
 * Derives the tools while the bundler works, reports every problem when it has finished, and emits the
 * manifest.
 */
export function buildSteps(siteOf: SiteOf, settings: Settings): Plugin {
  const nodeImports: NodeImports = new Map();
  const manifests = new WeakMap<PluginSite, string>();
  const watched = new Map<PluginSite, ToolFileWatcher>();
  return {
    name: 'menupan:build',
    apply: 'build',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',

    // This hook runs after those of other plugins, because they may generate source files.
    buildStart: {
      order: 'post',
      sequential: true,
      async handler() {
        const site = siteOf(this.environment);
        if (this.meta.watchMode && !watched.has(site)) {
          const { ToolFileWatcher } = await import('./tool-file-watcher.js');
          await watched.set(site, new ToolFileWatcher(site.config, settings)).get(site)!.ready;
        }
        for (const file of watched.get(site)?.buildStarted() ?? []) site.typed.invalidate(file);
        // Each rebuild searches for tool files again, because the bundler reports changes only to files that
        // it knows.
        site.typed.invalidate();
        void site.typed.current();
        // A single build closes the compiler as soon as it has answered, to free memory for the bundler.
        if (this.meta.watchMode) this.addWatchFile(watched.get(site)!.triggerFile);
        else void site.typed.close();
      },
    },

    resolveId: recordNodeImports(nodeImports),

    watchChange(file) {
      for (const site of watched.keys()) site.typed.invalidate(file);
      nodeImports.delete(file);
    },

    async buildEnd(error) {
      const site = siteOf(this.environment);
      if (!this.meta.watchMode) await site.typed.close();
      const [extraction, { surveyBuild }] = await Promise.all([
        site.typed.current(),
        import('./survey-build.js'),
      ]);
      for (const file of this.meta.watchMode ? extraction.watchFiles : []) this.addWatchFile(file);
      watched.get(site)?.buildEnded(extraction.watchFiles);
      const found = await surveyBuild(this, site, extraction, nodeImports, settings);
      // If the bundler failed, our errors may explain why. Warnings are dropped, as they would rest on half a
      // build.
      const problems = found.problems.filter((problem) => !error || problem.severity === 'error');
      reportProblems(problems, site.config.root, settings.strict, (text) => this.warn(text));
      // A second client environment may write into the same folder, and must not replace the main one's
      // manifest.
      const { name, config } = this.environment;
      const sharesOutDir =
        name !== 'client' && config.build.outDir === site.config.environments.client?.build.outDir;
      if (settings.manifest && !site.framework && !sharesOutDir)
        manifests.set(site, manifestText(buildManifest(settings.manifest, found.listings)));
    },

    generateBundle() {
      const source = manifests.get(siteOf(this.environment));
      if (source) for (const fileName of MANIFEST_FILES) this.emitFile({ type: 'asset', fileName, source });
    },

    async closeWatcher() {
      await Promise.all([...watched].flatMap(([site, watcher]) => [site.typed.close(), watcher.close()]));
    },
  };
}
