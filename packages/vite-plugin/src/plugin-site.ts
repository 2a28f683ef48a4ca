import type { Environment, ResolvedConfig } from 'vite';
import type { SitePage } from '../../site/src/pages.js';
import type { TypedTool } from './extract/contract.js';
import { getOrCreate } from './get-or-create.js';
import type { Settings } from './options.js';
import type { PageTraits } from './page-traits.js';
import { TypedTools } from './typed-tools.js';

/** A framework, such as Astro, that renders the pages after the bundler, and so writes the manifest itself. */
export interface Framework {
  /** Returns the URL path that the pages are under, which the framework may not have passed on to Vite. */
  base(): string;
  /** Receives the typed tools of a build, and whether a script creates elements that may be more tools. */
  built(tools: TypedTool[], hasScriptedTools: boolean): void;
  /** Returns the pages as the dev server renders them now. */
  render(): Promise<SitePage[]>;
}

/** The state that our plugins share for one client environment of a build or a dev server. */
export interface PluginSite {
  config: ResolvedConfig;
  environment: Environment['config'];
  framework?: Framework;
  typed: TypedTools;
  /** The HTML entries that the build has read so far, by file. */
  pages: Map<string, SitePage & PageTraits>;
}

export type SiteOf = (environment: Pick<Environment, 'name' | 'config' | 'getTopLevelConfig'>) => PluginSite;

/**
 * Returns a function that finds an environment's `PluginSite`. The state is kept by config, because one set
 * of plugins may serve several configs, as when the dev server restarts.
 */
export function createSiteLookup(settings: Settings, framework?: Framework): SiteOf {
  const known = new WeakMap<ResolvedConfig, { typed: TypedTools; byName: Map<string, PluginSite> }>();
  return (environment) => {
    const config = environment.getTopLevelConfig();
    const { typed, byName } = getOrCreate(known, config, () => ({
      typed: new TypedTools(config, settings),
      byName: new Map(),
    }));
    return getOrCreate(byName, environment.name, () => ({
      config,
      environment: environment.config,
      framework,
      typed,
      pages: new Map(),
    }));
  };
}

/** Lists the build's entries as they are configured. An empty list means Vite's default, `index.html`. */
export function inputsOf({ environment }: PluginSite): string[] {
  const { lib, rollupOptions } = environment.build;
  const input = rollupOptions.input ?? (lib ? lib.entry : environment.input) ?? [];
  return typeof input === 'string' ? [input] : Object.values(input);
}

export function htmlInputsOnly(site: PluginSite): boolean {
  return !site.framework && inputsOf(site).every((input) => input.endsWith('.html'));
}

/**
 * Returns the URL path that the pages are under. It is `/` if `base` is relative, or is a CDN's URL for the
 * assets.
 */
export function pagesBase({ config: { base }, framework }: PluginSite): string {
  if (framework) return framework.base();
  return /^\/(?!\/)/.test(base) ? base : '/';
}

/** Whether the build can have several chunks. A library build or a build into one file cannot. */
export function splitsCode({ environment: { build } }: PluginSite): boolean {
  const outputs = [build.rollupOptions.output ?? []].flat();
  return (
    !build.lib &&
    !outputs.some(
      (it) => it.inlineDynamicImports || it.codeSplitting === false || /^(iife|umd)$/.test(it.format ?? ''),
    )
  );
}
