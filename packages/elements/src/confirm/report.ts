import { hub } from '../../../runtime/src/hub.js';

const reported = new WeakMap<Element, Set<string>>();

/** Says on the console, once each, what a `<webmcp-confirm>` asks for and cannot have. */
export function reportFaults(gate: Element): void {
  const said = reported.get(gate) ?? new Set();
  reported.set(gate, said);
  for (const fault of [nameFault(gate), timeoutFault(gate), rememberFault(gate)]) {
    if (!fault || said.has(fault)) continue;
    said.add(fault);
    console.error(`Menupan: <webmcp-confirm> ${fault}`, gate);
  }
}

function nameFault(gate: Element): string | undefined {
  const name = gate.getAttribute('tool')?.trim();
  const { slots, conditional, off } = hub();
  if (!name || off || slots.has(name) || conditional.has(name)) return undefined;
  // A tool that the markup declares may be registered later, so its name is no fault.
  const declared = document.querySelectorAll('webmcp-tool');
  if ([...declared].some((tool) => tool.getAttribute('name') === name)) return undefined;
  return `cannot gate "${name}": Menupan has no tool of that name here so far (it has: ${[...slots.keys()].join(', ') || 'none'}). Correct the name, or declare the tool with register(), @tool or <webmcp-tool>. A tool given straight to document.modelContext runs without asking.`;
}

function timeoutFault(gate: Element): string | undefined {
  const timeout = gate.getAttribute('timeout');
  if (timeout === null || Number(timeout) > 0) return undefined;
  return `ignores timeout="${timeout}". Give seconds as a number above 0, such as timeout="30".`;
}

function rememberFault(gate: Element): string | undefined {
  const remember = gate.getAttribute('remember');
  if (remember === null) return undefined;
  const ignores = `ignores remember="${remember}"`;
  if (!/^(session|always)$/i.test(remember.trim())) return `${ignores}. Write "session" or "always".`;
  const owner = gate.closest('webmcp-tool');
  const name = gate.getAttribute('tool')?.trim() || owner?.getAttribute('name') || owner?.getAttribute('use');
  if (hub().slots.get(name ?? '')?.offers[0]?.annotations?.consequentialHint) {
    return `${ignores}: "${name}" is consequential, and so asks every time. Remove one of the two.`;
  }
  const standsAlone = !name && !owner && !gate.closest('form') && gate.getRootNode() === document;
  return standsAlone
    ? `${ignores}: it is not for one tool. Put it inside a tool, or add tool="name".`
    : undefined;
}
