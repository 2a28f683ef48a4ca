// Stage 2, for browsers with WebMCP, and stage 3, for the first call.
import type { HandlerEntry } from '../../../runtime/src/typed/handlers.js';
import type { PageTool } from '../../../runtime/src/typed/offer-tools.js';
import type { TypedTool } from '../extract/contract.js';
import { fromRoot } from '../discover.js';
import { placeText } from '../problems.js';
import { type Group, specifierOf } from './ids.js';
import type { Project } from './project.js';
import { scopesOf } from './scopes.js';
import { data, ownModule, quote } from './source.js';

function toolsOf(group: Group, { tools }: Project): TypedTool[] {
  const scopes = scopesOf(tools);
  return group.flatMap((index) => scopes[index]?.tools ?? []);
}

/** It registers when called: a build in one file may run every module at once, before the polyfill is in. */
export function toolsCode(group: Group, project: Project): string {
  const tools = toolsOf(group, project).map((tool): PageTool => ({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: tool.inputSchema,
    outputSchema: tool.outputSchema,
    annotations: tool.annotations,
    confirm: tool.confirm,
    timeout: tool.timeout,
    conditional: tool.conditional || undefined,
    source: project.build ? undefined : placeText(tool, project.root),
  }));
  const handlers = project.lazily(quote(specifierOf({ kind: 'handlers', group })));
  return `import { offerTools } from ${ownModule('runtime/src/typed/offer-tools.js')};
export default () => offerTools(${data(tools)}, () => ${handlers});`;
}

export function routerCode(project: Project): string {
  const routes = scopesOf(project.tools).map(({ pages }, index) => {
    const load = project.lazily(quote(specifierOf({ kind: 'tools', group: [index] })));
    return `${pages ? `coversPage(${data(pages)}, page) && ` : ''}${load}.then((tools) => tools.default())`;
  });
  // With a backend, `base` is often the folder of the assets alone.
  return `import { coversPage } from ${ownModule('runtime/src/typed/pages.js')};
const base = ${quote(project.base)};
const page = (location.pathname + '/').startsWith(base) ? location.pathname.slice(base.length - 1) : location.pathname;
export default () => Promise.all([${routes.join(',\n')}]);`;
}

export function handlersCode(group: Group, project: Project): string {
  const positions = new Map<TypedTool, number>();
  for (const tools of byFile(project.tools).values())
    tools.forEach((tool, index) => positions.set(tool, index));
  const files = [...byFile(toolsOf(group, project))];
  const entries = files.flatMap(([, tools], file) =>
    tools.map((tool): HandlerEntry => [tool.name, file, positions.get(tool)!, tool.binding]),
  );
  // These imports keep Vite's preload helper, which is what loads a handler's CSS.
  const loads = files.map(
    ([file]) =>
      `() => import(${quote(specifierOf({ kind: 'functions', file: fromRoot(file, project.root) }))})`,
  );
  return `import { createHandlers } from ${ownModule('runtime/src/typed/handlers.js')};
export default createHandlers([${loads.join(',\n')}], ${data(entries)});`;
}

/** Names the exports one by one, so that the bundler still drops the file's unused ones. */
export function functionsCode(file: string, project: Project): string {
  const tools = project.tools.filter((tool) => tool.file === file);
  const names = tools.map((tool, index) => `${quote(tool.exportName)} as tool${index}`);
  return `import { ${names.join(', ')} } from ${quote(file)};
export default [${tools.map((_, index) => `() => tool${index}`).join(', ')}];`;
}

function byFile(tools: TypedTool[]): Map<string, TypedTool[]> {
  const files = new Map<string, TypedTool[]>();
  for (const tool of tools) {
    if (!files.has(tool.file)) files.set(tool.file, []);
    files.get(tool.file)!.push(tool);
  }
  return files;
}
