// The parts of Astro's integration API that are used here, so that the package does not depend on Astro.

export interface AstroRoute {
  type: string;
  origin: string;
  isPrerendered: boolean;
  /** A route with parameters has no pathname. */
  pathname?: string;
}

export interface AstroConfig {
  root: URL;
  publicDir: URL;
  base: string;
  trailingSlash: string;
}

export interface Integration {
  name: string;
  hooks: {
    'astro:config:setup'(options: {
      updateConfig(config: object): unknown;
      injectScript(stage: 'page', code: string): void;
    }): void;
    'astro:config:done'(options: { config: AstroConfig }): void;
    'astro:routes:resolved'(options: { routes: AstroRoute[] }): void;
    'astro:server:setup'(options: {
      server: { resolvedUrls: { local: string[]; network: string[] } | null };
    }): void;
    'astro:build:done'(options: { dir: URL; logger: { warn(message: string): void } }): Promise<void>;
  };
}
