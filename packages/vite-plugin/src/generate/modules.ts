import { posix } from 'node:path';
import type { Plugin } from 'vite';
import { pageOffers } from '../../../site/src/pages.js';
import { mayHaveHtmlTools } from '../all-pages.js';
import type { TypedTool } from '../extract/contract.js';
import type { Settings } from '../options.js';
import { htmlInputsOnly, pagesBase, type SiteOf, splitsCode } from '../plugin-site.js';
import { type GeneratedModule, GENERATED_ID, parseId, PUBLIC_ID, SITE_ID } from './ids.js';
import { loaderCode, type LoaderPlan, polyfillCode } from './loader.js';
import { plainSpelling, probeCode } from './plain-import.js';
import { OWN_FOLDER } from './snippets.js';
import { functionsCode, handlersCode, routerCode, scopesOf, toolsCode } from './tools.js';

/** Everything that the code of a generated module depends on. */
export interface GenerationInput {
  tools: TypedTool[];
  settings: Settings;
  root: string;
  /** Whether the code is for a build and not for the dev server. */
  build: boolean;
  /** The URL path that the pages are under, or `./` if each page must work it out from its own address. */
  base: string;
  /** Whether every input of the build is an HTML page. */
  htmlOnly: boolean;
  /** Writes a dynamic import of a string literal, in a form that avoids Vite's preload helper. */
  lazyImport(literal: string): string;
}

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
        // The bundler starts on the runtime while the compiler works. It drops the runtime again if no page
        // uses it.
        if (build && (module.kind === 'loader' || module.kind === 'site') && (await typed.mayHaveTools()))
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
          lazyImport: (literal) => `import(${spell(literal)})`,
        });
        return { code, moduleSideEffects: true };
      },
    },
  };
}

/**
 * Whether `register` waits for this module, which then needs a chunk of its own. Inside the page's chunk it
 * would run after the shared chunks, and one of those may be awaiting `register`, so neither would finish.
 */
function isAwaited(module: GeneratedModule, tools: TypedTool[]): boolean {
  if (module.kind !== 'loader') return module.kind === 'polyfill';
  return tools.some(
    (tool) => tool.conditional && (isRouted(module, tools) || pageOffers({ path: module.page }, tool)),
  );
}

/** Whether a page's tools can change without a page load. */
function isRouted({ scripted }: { scripted?: boolean }, tools: TypedTool[]): boolean {
  return Boolean(scripted) && tools.some((tool) => tool.pages);
}

function codeOf(
  module: Exclude<GeneratedModule, { kind: 'probe' }>,
  hasHtmlTools: boolean,
  input: GenerationInput,
): string {
  const { tools, build } = input;
  const loader = (own: TypedTool[], stage: GeneratedModule, elements: LoaderPlan['elements']): string =>
    loaderCode(
      {
        tools: own.length ? stage : undefined,
        conditional: own.some((tool) => tool.conditional),
        elements,
      },
      input,
    );
  switch (module.kind) {
    case 'polyfill':
      return polyfillCode(input);
    case 'loader': {
      const elements = module.elements || (hasHtmlTools && 'if-answering');
      if (isRouted(module, tools)) return loader(tools, { kind: 'router', page: module.page }, elements);
      const scopes = scopesOf(tools);
      const group = [...scopes.keys()].filter((index) => pageOffers({ path: module.page }, scopes[index]!));
      const own = group.flatMap((index) => scopes[index]!.tools);
      return loader(own, { kind: 'tools', group }, elements);
    }
    case 'site': {
      // Each HTML page already has a loader of its own, so `virtual:webmcp` has nothing to do.
      if (build && input.htmlOnly) return 'export {};';
      const routed = isRouted({ scripted: true }, tools);
      const elements = (!build && input.settings.inspector) || 'if-used';
      return loader(tools, routed ? { kind: 'router' } : { kind: 'tools', group: [0] }, elements);
    }
    case 'router':
      return routerCode(module.page, input);
    case 'tools':
      return toolsCode(module.group, input);
    case 'handlers':
      return handlersCode(module.group, input);
    case 'functions':
      return functionsCode(posix.join(input.root, module.file), input);
  }
}
