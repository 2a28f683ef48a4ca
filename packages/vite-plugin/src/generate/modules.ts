import { posix } from 'node:path';
import type { Plugin } from 'vite';
import { offers } from '../../../site/src/pages.js';
import { mayHaveHtmlTools } from '../all-pages.js';
import type { TypedTool } from '../extract/contract.js';
import type { Settings } from '../options.js';
import { htmlInputsOnly, pagesBase, type SiteOf, splitsCode } from '../site.js';
import { type Generated, GENERATED_ID, parseId, PUBLIC_ID, SITE_ID } from './ids.js';
import { loaderCode, type Loads, polyfillCode } from './loader.js';
import { plainSpelling, probeCode } from './plain-import.js';
import type { GenerationInput } from './project.js';
import { scopesOf } from './scopes.js';
import { OWN_FOLDER } from './source.js';
import { functionsCode, handlersCode, routerCode, toolsCode } from './tools.js';

const RUNTIME = ['runtime/src/typed/offer-tools.js', 'runtime/src/typed/handlers.js'];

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
        const module = parseId(id)!;
        if (module.kind === 'probe') return probeCode(this);
        const site = siteOf(this.environment);
        const { config, typed } = site;
        const build = config.command === 'build';
        // The bundler can read the runtime while the compiler works. What no page comes to use is dropped.
        if (build && (module.kind === 'loader' || module.kind === 'site') && (await typed.expected()))
          for (const file of RUNTIME) this.load({ id: OWN_FOLDER + file }).catch(() => {});
        const [{ tools }, spell] = await Promise.all([typed.current(), plainSpelling(this)]);
        if (build && isAwaited(module, tools) && splitsCode(site)) this.emitFile({ type: 'chunk', id });
        const hasHtmlTools =
          module.kind === 'loader' &&
          !module.elements &&
          !module.dropIn &&
          (await mayHaveHtmlTools(this, site));
        const code = codeOf(module, hasHtmlTools, {
          tools,
          settings,
          build,
          root: config.root,
          base: config.base === './' && htmlInputsOnly(site) ? './' : pagesBase(site),
          htmlOnly: htmlInputsOnly(site),
          lazily: (literal) => `import(${spell(literal)})`,
        });
        return { code, moduleSideEffects: true };
      },
    },
  };
}

/**
 * Whether `register` waits for this module. If so it needs a chunk of its own, which runs first: the page's
 * own chunk runs only after those that it shares, and one of them may be the caller.
 */
function isAwaited(module: Generated, tools: TypedTool[]): boolean {
  if (module.kind !== 'loader') return module.kind === 'polyfill';
  return tools.some(
    (tool) => tool.conditional && (isRouted(module, tools) || offers({ path: module.page }, tool)),
  );
}

/** Whether a page's tools can change without a page load. */
function isRouted({ scripted }: { scripted?: boolean }, tools: TypedTool[]): boolean {
  return Boolean(scripted) && tools.some((tool) => tool.pages);
}

function codeOf(
  module: Exclude<Generated, { kind: 'probe' }>,
  hasHtmlTools: boolean,
  project: GenerationInput,
): string {
  const { tools, build } = project;
  const loader = (own: TypedTool[], stage: Generated, elements: Loads['elements']): string =>
    loaderCode(
      {
        tools: own.length ? stage : undefined,
        conditional: own.some((tool) => tool.conditional),
        elements,
      },
      project,
    );
  switch (module.kind) {
    case 'polyfill':
      return polyfillCode(project);
    case 'loader': {
      const elements = module.elements || (hasHtmlTools && 'if-answering');
      if (isRouted(module, tools)) return loader(tools, { kind: 'router', page: module.page }, elements);
      const scopes = scopesOf(tools);
      const group = [...scopes.keys()].filter((index) => offers({ path: module.page }, scopes[index]!));
      const own = group.flatMap((index) => scopes[index]!.tools);
      return loader(own, { kind: 'tools', group }, elements);
    }
    case 'site': {
      // Each HTML page has a loader of its own, which knows the page for certain.
      if (build && project.htmlOnly) return 'export {};';
      const routed = isRouted({ scripted: true }, tools);
      const elements = (!build && project.settings.inspector) || 'if-used';
      return loader(tools, routed ? { kind: 'router' } : { kind: 'tools', group: [0] }, elements);
    }
    case 'router':
      return routerCode(module.page, project);
    case 'tools':
      return toolsCode(module.group, project);
    case 'handlers':
      return handlersCode(module.group, project);
    case 'functions':
      return functionsCode(posix.join(project.root, module.file), project);
  }
}
