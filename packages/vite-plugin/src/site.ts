import type { Environment, ResolvedConfig } from 'vite';
import type { SitePage } from '../../site/src/pages.js';
import type { TypedTool } from './extract/contract.js';
import type { Settings } from './options.js';
import type { PageTraits } from './page.js';
import { TypedTools } from './typed-tools.js';

/** A framework that renders the pages itself, and so surveys them and writes the manifest after the bundler. */
export interface Framework {
  /** The URL path that the pages are under, which the framework may keep from Vite. */
  base(): string;
  /** Is given the typed tools of a build, and whether its scripts may bring tools of their own. */
  built(tools: TypedTool[], hasScriptedTools: boolean): void;
  /** The pages as the dev server renders them now. */
  render(): Promise<SitePage[]>;
}

/** What the plugins share about one client environment of a build or a dev server. */
export interface PluginSite {
  config: ResolvedConfig;
  environment: Environment['config'];
  framework?: Framework;
  typed: TypedTools;
  /** The HTML entries that the build has met, by file. */
  pages: Map<string, SitePage & PageTraits>;
}

export type SiteOf = (environment: Pick<Environment, 'name' | 'config' | 'getTopLevelConfig'>) => PluginSite;

/** One set of plugins may serve several configs, as when the dev server restarts. */
export function sites(settings: Settings, framework?: Framework): SiteOf {
  const known = new WeakMap<ResolvedConfig, { typed: TypedTools; byName: Map<string, PluginSite> }>();
  return (environment) => {
    const config = environment.getTopLevelConfig();
    if (!known.has(config)) known.set(config, { typed: new TypedTools(config, settings), byName: new Map() });
    const { typed, byName } = known.get(config)!;
    if (!byName.has(environment.name))
      byName.set(environment.name, {
        config,
        environment: environment.config,
        framework,
        typed,
        pages: new Map(),
      });
    return byName.get(environment.name)!;
  };
}

/** The build's entries as configured. None means `index.html`. */
export function inputsOf({ environment }: PluginSite): string[] {
  const { lib, rollupOptions } = environment.build;
  const input = rollupOptions.input ?? (lib ? lib.entry : environment.input) ?? [];
  return typeof input === 'string' ? [input] : Object.values(input);
}

export function htmlInputsOnly(site: PluginSite): boolean {
  return !site.framework && inputsOf(site).every((input) => input.endsWith('.html'));
}

/** The URL path that the pages are under. A relative `base` does not say, and a full URL is for assets. */
export function pagesBase({ config: { base }, framework }: PluginSite): string {
  if (framework) return framework.base();
  return /^\/(?!\/)/.test(base) ? base : '/';
}

/** False for a build in one file, where no module can have a chunk of its own. */
export function splitsCode({ environment: { build } }: PluginSite): boolean {
  const outputs = [build.rollupOptions.output ?? []].flat();
  return (
    !build.lib &&
    !outputs.some(
      (it) => it.inlineDynamicImports || it.codeSplitting === false || /^(iife|umd)$/.test(it.format ?? ''),
    )
  );
}
