import type { Plugin } from 'vite';
import { buildManifest, manifestText } from '../manifest/build-manifest.js';
import { MANIFEST_FILES } from '../manifest/manifest.js';
import type { Settings } from '../options.js';
import { faultTexts, summary } from '../problems.js';
import type { Site, SiteOf } from '../site.js';
import { type NodeImports, recordNodeImports } from './node-imports.js';

const STRICT = '\n\nWarnings count too, because the option "strict" is on.';

/** Derives the tools beside the bundler's work, reports every problem at its end, and emits the manifest. */
export function buildSteps(siteOf: SiteOf, settings: Settings): Plugin {
  const nodeImports: NodeImports = new Map();
  const manifests = new WeakMap<Site, string>();
  const watched = new Set<Site>();
  return {
    name: 'menupan:build',
    apply: 'build',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',

    // After other plugins, which may generate source files.
    buildStart: {
      order: 'post',
      sequential: true,
      handler() {
        const site = siteOf(this.environment);
        // A rebuild looks for files anew: the watcher knows only those that the last build used.
        site.typed.touch();
        void site.typed.current();
        // The compiler ends as soon as it has answered, before the bundler needs its own memory.
        if (this.meta.watchMode) watched.add(site);
        else void site.typed.close();
      },
    },

    resolveId: recordNodeImports(nodeImports),

    watchChange(file) {
      for (const site of watched) site.typed.touch(file);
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
      const fatal = faults.filter((fault) => settings.strict || fault.severity === 'error');
      const warnings = settings.strict ? [] : faults.filter((fault) => fault.severity === 'warning');
      if (warnings.length) this.warn(faultTexts(warnings, site.config.root).join('\n\n'));
      if (fatal.length) {
        const note = fatal.some((fault) => fault.severity === 'warning') ? STRICT : '';
        // The fault is in the user's source, so our own call stack would only bury the message.
        this.error(Object.assign(new Error(summary(fatal, site.config.root) + note), { stack: '' }));
      }
      if (settings.manifest)
        manifests.set(site, manifestText(buildManifest(settings.manifest, found.listings)));
    },

    generateBundle() {
      const source = manifests.get(siteOf(this.environment));
      if (source) for (const fileName of MANIFEST_FILES) this.emitFile({ type: 'asset', fileName, source });
    },

    async closeWatcher() {
      await Promise.all([...watched].map((site) => site.typed.close()));
    },
  };
}
