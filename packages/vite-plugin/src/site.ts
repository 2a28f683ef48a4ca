import type { ResolvedConfig } from 'vite';
import type { Settings } from './options.js';
import type { Page, PageTraits } from './page.js';
import { TypedTools } from './typed-tools.js';

/** What the plugins share about one build or one dev server. */
export interface Site {
  config: ResolvedConfig;
  typed: TypedTools;
  /** The HTML entries that the build has met, by file. */
  pages: Map<string, Page & PageTraits>;
}

export type SiteOf = (environment: { getTopLevelConfig(): ResolvedConfig }) => Site;

/** One set of plugins may serve several configs, as when the dev server restarts. */
export function sites(settings: Settings): SiteOf {
  const known = new WeakMap<ResolvedConfig, Site>();
  return (environment) => {
    const config = environment.getTopLevelConfig();
    if (!known.has(config))
      known.set(config, { config, typed: new TypedTools(config, settings), pages: new Map() });
    return known.get(config)!;
  };
}

/** The build's entries as configured. None means `index.html`. */
export function inputsOf(config: ResolvedConfig): string[] {
  const client = config.environments.client ?? config;
  const { lib, rollupOptions } = client.build;
  const input = rollupOptions.input ?? (lib ? lib.entry : client.input) ?? [];
  return typeof input === 'string' ? [input] : Object.values(input);
}

export function htmlInputsOnly(config: ResolvedConfig): boolean {
  return inputsOf(config).every((input) => input.endsWith('.html'));
}

/** The URL path that the pages are under. A relative `base` does not say, and a full URL is for assets. */
export function pagesBase({ base }: ResolvedConfig): string {
  return /^\/(?!\/)/.test(base) ? base : '/';
}

/** False for a build in one file, where no module can have a chunk of its own. */
export function splitsCode({ build }: ResolvedConfig): boolean {
  const outputs = [build.rollupOptions.output ?? []].flat();
  return (
    !build.lib &&
    !outputs.some(
      (it) => it.inlineDynamicImports || it.codeSplitting === false || /^(iife|umd)$/.test(it.format ?? ''),
    )
  );
}
