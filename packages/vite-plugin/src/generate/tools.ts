// Writes the code of stage 2, which browsers with WebMCP load, and of stage 3, which the first call loads.
import type { HandlerEntry } from '../../../runtime/src/typed/handlers.js';
import type { GeneratedTool } from '../../../runtime/src/typed/offer-tools.js';
import { coversPage } from '../../../runtime/src/typed/pages.js';
import { placeText } from '../../../site/src/problems.js';
import { fromRoot } from '../../../site/src/paths.js';
import type { TypedTool } from '../extract/contract.js';
import { valuesNeededBy } from '../extract/call-needs.js';
import { getOrCreate } from '../get-or-create.js';
import { type GeneratedModule, type ScopeGroup, type HelpersModule, specifierOf } from './ids.js';
import type { GenerationInput } from './modules.js';
import { jsonExpression, ownModule, quote } from './snippets.js';

/** The tools that have the same `@pages`. */
export interface PageScope {
  pages?: string[];
  tools: TypedTool[];
}

export function scopesOf(tools: TypedTool[]): PageScope[] {
  const scopes = new Map<string, PageScope>();
  for (const tool of tools) {
    const key = JSON.stringify(tool.pages ?? null);
    getOrCreate(scopes, key, (): PageScope => ({ pages: tool.pages, tools: [] })).tools.push(tool);
  }
  return [...scopes.values()];
}

function toolsOf(group: ScopeGroup, { tools }: GenerationInput): TypedTool[] {
  const scopes = scopesOf(tools);
  return group.flatMap((index) => scopes[index]?.tools ?? []);
}

/**
 * Writes the module that registers a group of tools. It exports a function and does nothing as it loads,
 * because a build into one file may run every module before the polyfill is installed.
 */
export function toolsCode(group: ScopeGroup, input: GenerationInput): string {
  const tools = toolsOf(group, input).map((tool): GeneratedTool => ({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: tool.inputSchema,
    checkedSchema: tool.checkedSchema,
    outputSchema: tool.outputSchema,
    annotations: tool.annotations,
    confirm: tool.confirm,
    timeout: tool.timeout,
    conditional: tool.conditional || undefined,
    source: input.build ? undefined : placeText(tool, input.root),
  }));
  const handlers = input.lazyImport(quote(specifierOf({ kind: 'handlers', group })));
  return `import { offerTools } from ${ownModule('runtime/src/typed/offer-tools.js')};
export default (signal) => offerTools(${jsonExpression(tools)}, () => ${handlers}, signal);`;
}

/**
 * Writes the module that follows the address. It imports this page's tools at once, and other routes' tools
 * on need.
 */
export function routerCode(page: string | undefined, input: GenerationInput): string {
  const lines = [`import { followAddress } from ${ownModule('runtime/src/typed/follow-address.js')};`];
  const routes: string[] = [];
  const offers: string[] = [];
  for (const [index, { pages }] of scopesOf(input.tools).entries()) {
    const module = quote(specifierOf({ kind: 'tools', group: [index] }));
    const isOwn = !pages || (page !== undefined && coversPage(pages, page));
    if (isOwn) lines.push(`import offer${index} from ${module};`);
    const offer = isOwn
      ? `offer${index}`
      : `(signal) => ${input.lazyImport(module)}.then((tools) => tools.default(signal))`;
    if (pages) routes.push(`[[${pages.map(quote).join(', ')}], ${offer}]`);
    else offers.push(`${offer}()`);
  }
  offers.push(`followAddress([${routes.join(',\n')}], ${quote(input.base)}, ${quote(page ?? '')})`);
  return [...lines, `export default () => Promise.all([${offers.join(', ')}]);`].join('\n');
}

export function handlersCode(group: ScopeGroup, input: GenerationInput): string {
  const positions = new Map<TypedTool, number>();
  for (const tools of byFile(input.tools).values())
    tools.forEach((tool, index) => positions.set(tool, index));
  const tools = toolsOf(group, input);
  const files = [...byFile(tools).keys()];
  const helped = tools.filter((tool) => valuesNeededBy(tool).length);
  const entries = tools.map((tool): HandlerEntry => ({
    name: tool.name,
    at: tool.ofInstances ? undefined : [files.indexOf(tool.file), positions.get(tool)!],
    method: tool.method,
    helpers: helped.includes(tool) ? helped.indexOf(tool) : undefined,
    binding: tool.binding,
  }));
  // These imports keep Vite's preload helper, because that helper loads the CSS that a tool's module imports.
  const loaders = (modules: (GeneratedModule | HelpersModule)[]): string =>
    `[${modules.map((module) => `() => import(${quote(specifierOf(module))})`).join(',\n')}]`;
  const functions = loaders(files.map((file) => ({ kind: 'functions', file: fromRoot(file, input.root) })));
  const helpers = loaders(helped.map(({ name }) => ({ kind: 'helpers', tool: name })));
  return `import { createHandlers } from ${ownModule('runtime/src/typed/handlers.js')};
export default createHandlers(${functions}, ${helpers}, ${jsonExpression(entries)});`;
}

/**
 * Writes the module that imports one file's tools. It names each export, so the bundler can drop the unused
 * ones.
 */
export function functionsCode(file: string, input: GenerationInput): string {
  const tools = byFile(input.tools).get(file) ?? [];
  const names = tools.map((tool, index) => `${quote(tool.exportName)} as tool${index}`);
  return `import { ${names.join(', ')} } from ${quote(file)};
export default [${tools.map((_, index) => `() => tool${index}`).join(', ')}];`;
}

/** Groups tools by the file that they are imported from. A method of registered instances needs no import. */
function byFile(tools: TypedTool[]): Map<string, TypedTool[]> {
  const files = new Map<string, TypedTool[]>();
  for (const tool of tools) {
    if (!tool.ofInstances) getOrCreate(files, tool.file, () => []).push(tool);
  }
  return files;
}
