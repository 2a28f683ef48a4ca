// A gate is a `<webmcp-confirm>` that makes a tool ask: one inside the tool, or one that names it.
import { closestDeep, queryDeep } from '../composed-tree.js';
import { hub } from '../hub.js';
import { type ConsentKind, consentFor, type Tool } from '../tool.js';

export const GATE_TAG = 'webmcp-confirm';
/** Marks a `<webmcp-confirm>` that Menupan added to hold a dialog. It makes no tool ask. */
export const STAND_IN = 'data-stand-in';

const OWNER = 'webmcp-tool,form[toolname]';

/** A `<webmcp-confirm>`, whether or not its tag is defined yet. */
export interface Gate extends Element {
  verify?: unknown;
}

type Gated = Omit<Tool, 'load'>;

/** Says how a call to this tool would get consent on the page as it is now. It gives nothing if none is needed. */
export function consentNow(tool: Gated, gatesOnArrival: Element[] = []): ConsentKind | undefined {
  return consentFor(tool, gatesOnArrival.length + findGates(tool).length > 0);
}

/** Every `<webmcp-confirm>` that makes this tool ask. It reads the DOM, so it holds before the elements load. */
export function findGates(tool: Gated): Gate[] {
  return allGates().filter((gate) => guards(gate, tool));
}

/** The `<webmcp-confirm>` that stands alone, as the page's dialog for every tool that asks. */
export function findPageDialog(): Gate | undefined {
  return allGates().find(
    (gate) =>
      !namedTool(gate) &&
      !closestDeep(gate, OWNER) &&
      ![...hub().slots.values()].some(({ offers }) => offers.some((tool) => isInTarget(gate, tool))),
  );
}

function namedTool(gate: Element): string | undefined {
  return gate.getAttribute('tool')?.trim();
}

function allGates(): Gate[] {
  // Once defined, gates report to the hub, which spares each call a walk over the page.
  const found = customElements.get(GATE_TAG) ? document.getElementsByTagName(GATE_TAG) : queryDeep(GATE_TAG);
  return [...new Set([...found, ...hub().gates])].filter((gate) => !gate.hasAttribute(STAND_IN));
}

function guards(gate: Element, tool: Gated): boolean {
  const named = namedTool(gate);
  // A misspelt name must not switch off a gate that stands inside its tool.
  if (named && hub().slots.has(named)) return named === tool.name;
  const form = closestDeep(gate, OWNER);
  const wrapper = closestDeep(gate, 'webmcp-tool');
  return named === tool.name || declares(form, tool) || declares(wrapper, tool) || isInTarget(gate, tool);
}

function declares(owner: Element | undefined, tool: Gated): boolean {
  if (!owner) return false;
  const names = owner instanceof HTMLFormElement ? ['toolname'] : ['name', 'use'];
  return owner === tool.element || names.some((name) => owner.getAttribute(name)?.trim() === tool.name);
}

function isInTarget(gate: Element, { element }: Gated): boolean {
  const target = element?.localName === 'webmcp-tool' && element.getAttribute('target');
  try {
    return Boolean(target && gate.closest(target));
  } catch {
    // The tool's element reports its own bad selector.
    return false;
  }
}
