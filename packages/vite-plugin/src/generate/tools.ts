// Stage 2, for browsers with WebMCP, and stage 3, for the first call.
import type { HandlerEntry } from '../../../runtime/src/typed/handlers.js';
import type { GeneratedTool } from '../../../runtime/src/typed/offer-tools.js';
import { coversPage } from '../../../runtime/src/typed/pages.js';
import { placeText } from '../../../site/src/faults.js';
import { fromRoot } from '../../../site/src/paths.js';
import type { TypedTool } from '../extract/contract.js';
import { referencesOf } from '../extract/references.js';
import { type Generated, type Group, type HelpersOf, specifierOf } from './ids.js';
import type { GenerationInput } from './project.js';
import { scopesOf } from './scopes.js';
import { data, ownModule, quote } from './source.js';

function toolsOf(group: Group, { tools }: GenerationInput): TypedTool[] {
  const scopes = scopesOf(tools);
  return group.flatMap((index) => scopes[index]?.tools ?? []);
}

/** It registers when called: a build in one file may run every module at once, before the polyfill is in. */
export function toolsCode(group: Group, project: GenerationInput): string {
  const tools = toolsOf(group, project).map((tool): GeneratedTool => ({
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
    source: project.build ? undefined : placeText(tool, project.root),
  }));
  const handlers = project.lazily(quote(specifierOf({ kind: 'handlers', group })));
  return `import { offerTools } from ${ownModule('runtime/src/typed/offer-tools.js')};
export default (signal) => offerTools(${data(tools)}, () => ${handlers}, signal);`;
}

/** The tools of the page's own file come with it, and those of other addresses load when they are called for. */
export function routerCode(page: string | undefined, project: GenerationInput): string {
  const lines = [`import { followAddress } from ${ownModule('runtime/src/typed/follow-address.js')};`];
  const routes: string[] = [];
  const offers: string[] = [];
  for (const [index, { pages }] of scopesOf(project.tools).entries()) {
    const module = quote(specifierOf({ kind: 'tools', group: [index] }));
    const isOwn = !pages || (page !== undefined && coversPage(pages, page));
    if (isOwn) lines.push(`import offer${index} from ${module};`);
    const offer = isOwn
      ? `offer${index}`
      : `(signal) => ${project.lazily(module)}.then((tools) => tools.default(signal))`;
    if (pages) routes.push(`[[${pages.map(quote).join(', ')}], ${offer}]`);
    else offers.push(`${offer}()`);
  }
  offers.push(`followAddress([${routes.join(',\n')}], ${quote(project.base)}, ${quote(page ?? '')})`);
  return [...lines, `export default () => Promise.all([${offers.join(', ')}]);`].join('\n');
}

export function handlersCode(group: Group, project: GenerationInput): string {
  const positions = new Map<TypedTool, number>();
  for (const tools of byFile(project.tools).values())
    tools.forEach((tool, index) => positions.set(tool, index));
  const tools = toolsOf(group, project);
  const files = [...byFile(tools).keys()];
  const helped = tools.filter((tool) => referencesOf(tool).length);
  const entries = tools.map((tool): HandlerEntry => ({
    name: tool.name,
    at: tool.ofInstances ? undefined : [files.indexOf(tool.file), positions.get(tool)!],
    method: tool.method,
    helpers: helped.includes(tool) ? helped.indexOf(tool) : undefined,
    binding: tool.binding,
  }));
  // These imports keep Vite's preload helper, which is what loads a handler's CSS.
  const loaders = (modules: (Generated | HelpersOf)[]): string =>
    `[${modules.map((module) => `() => import(${quote(specifierOf(module))})`).join(',\n')}]`;
  const functions = loaders(files.map((file) => ({ kind: 'functions', file: fromRoot(file, project.root) })));
  const helpers = loaders(helped.map(({ name }) => ({ kind: 'helpers', tool: name })));
  return `import { createHandlers } from ${ownModule('runtime/src/typed/handlers.js')};
export default createHandlers(${functions}, ${helpers}, ${data(entries)});`;
}

/** Names the exports one by one, so that the bundler still drops the file's unused ones. */
export function functionsCode(file: string, project: GenerationInput): string {
  const tools = byFile(project.tools).get(file) ?? [];
  const names = tools.map((tool, index) => `${quote(tool.exportName)} as tool${index}`);
  return `import { ${names.join(', ')} } from ${quote(file)};
export default [${tools.map((_, index) => `() => tool${index}`).join(', ')}];`;
}

/** The tools that are imported from each file. */
function byFile(tools: TypedTool[]): Map<string, TypedTool[]> {
  const files = new Map<string, TypedTool[]>();
  for (const tool of tools) {
    if (tool.ofInstances) continue;
    if (!files.has(tool.file)) files.set(tool.file, []);
    files.get(tool.file)!.push(tool);
  }
  return files;
}
