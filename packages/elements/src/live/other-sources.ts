// What registration needs for every source but a single form. The drop-in script loads it on need.
import { hub } from '../../../runtime/src/hub.js';
import type { Tool } from '../../../runtime/src/tool.js';
import { type Declaration, readDeclaration, type Scripted } from '../markup/declaration.js';
import { attr, collapse } from '../markup/dom.js';
import { Fault } from '../markup/fault.js';
import { readOtherSource } from '../markup/other-sources.js';
import type { Binding } from './binding.js';
import type { LivePage } from './live-page.js';

const typedTool = (element: Element): Tool | undefined =>
  hub().conditional.get(collapse(attr(element, 'use')));

/** Each tool with `use`, and the typed tool that it found. */
const users = new Map<Binding, Tool | undefined>();

export function readOtherDeclaration(
  binding: Binding,
  page: LivePage,
  scripted?: Scripted,
): Declaration<Element> {
  const { element, targets } = binding;
  if (
    attr(element, 'src') &&
    !scripted?.execute &&
    URL.parse(attr(element, 'src')!, document.baseURI)?.origin !== location.origin
  )
    throw new Fault('origin', element);
  const declaration = readDeclaration(element, targets, readOtherSource(element, targets, page, scripted));
  if (declaration.source !== 'typed') return declaration;

  const typed = typedTool(element);
  users.set(binding, typed);
  hub().addEventListener('change', followTypedTools);
  if (!typed) throw new Fault('use', element, 'use');
  const { tool } = declaration;
  const written = Object.fromEntries(Object.entries(tool).filter(([, value]) => value));
  const annotations = { ...typed.annotations, ...tool.annotations };
  return {
    ...declaration,
    loadTyped: () => typed.load(),
    tool: { ...tool, ...typed, ...written, annotations, confirm: typed.confirm || tool.confirm },
  };
}

/** The plugin may supply or replace a typed tool after the element that uses it has connected. */
function followTypedTools(): void {
  for (const [binding, found] of users) {
    const { element } = binding;
    if (element.isConnected && typedTool(element) === found) continue;
    users.delete(binding);
    if (element.isConnected) binding.invalidate();
  }
}
