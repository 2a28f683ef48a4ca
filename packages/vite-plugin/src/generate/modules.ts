import { posix } from 'node:path';
import type { Plugin, ResolvedConfig } from 'vite';
import type { TypedTool } from '../extract/contract.js';
import type { Settings } from '../options.js';
import { offers } from '../page.js';
import { htmlInputsOnly, inputsOf, pagesBase, type SiteOf } from '../site.js';
import { type Generated, GENERATED_ID, parseId, PUBLIC_ID, SITE_ID } from './ids.js';
import { loaderCode, polyfillCode } from './loader.js';
import { scopesOf } from './scopes.js';
import { functionsCode, handlersCode, routerCode, toolsCode } from './tools.js';

/** Serves `virtual:webmcp` and the other generated modules. */
export function generatedModules(siteOf: SiteOf, settings: Settings): Plugin {
  return {
    name: 'menupan:modules',
    enforce: 'pre',
    resolveId: {
      filter: { id: [new RegExp(`^${PUBLIC_ID}$`), GENERATED_ID] },
      handler: (id) => (id === PUBLIC_ID ? SITE_ID : `\0${id.replace('\0', '')}`),
    },
    load: {
      filter: { id: GENERATED_ID },
      async handler(id) {
        if (this.environment.config.consumer !== 'client') return 'export {};';
        const site = siteOf(this.environment);
        const { tools } = await site.typed.current();
        const module = parseId(id)!;
        // Scripts that pages share run before a page's own chunk, and one may await `register(fn)`.
        // In a chunk of its own, the loader runs before them.
        if (module.kind === 'loader' && site.config.command === 'build' && inputsOf(site.config).length > 1) {
          const waitedFor = tools.some((tool) => tool.conditional && offers({ path: module.page }, tool));
          if (waitedFor) this.emitFile({ type: 'chunk', id });
        }
        return { code: codeOf(module, tools, site.config, settings), moduleSideEffects: true };
      },
    },
  };
}

function codeOf(module: Generated, tools: TypedTool[], config: ResolvedConfig, settings: Settings): string {
  const build = config.command === 'build';
  const project = { tools, root: config.root, build, base: pagesBase(config) };
  const loader = (own: TypedTool[], stage: Generated, elements: boolean | 'if-used'): string =>
    loaderCode(
      { tools: own.length ? stage : undefined, conditional: own.some((tool) => tool.conditional), elements },
      settings,
      build,
    );
  switch (module.kind) {
    case 'polyfill':
      return polyfillCode(build);
    case 'loader': {
      const scopes = scopesOf(tools);
      const group = [...scopes.keys()].filter((index) => offers({ path: module.page }, scopes[index]!));
      const own = group.flatMap((index) => scopes[index]!.tools);
      return loader(own, { kind: 'tools', group }, module.elements);
    }
    case 'site': {
      // Each HTML page has a loader of its own, which knows the page for certain.
      if (build && htmlInputsOnly(config)) return 'export {};';
      const routed = tools.some((tool) => tool.pages);
      const elements = (!build && settings.inspector) || 'if-used';
      return loader(tools, routed ? { kind: 'router' } : { kind: 'tools', group: [0] }, elements);
    }
    case 'router':
      return routerCode(project);
    case 'tools':
      return toolsCode(module.group, project);
    case 'handlers':
      return handlersCode(module.group, project);
    case 'functions':
      return functionsCode(posix.join(config.root, module.file), project);
  }
}
