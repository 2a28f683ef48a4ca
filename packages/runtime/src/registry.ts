import { describe, TOOL_NAME } from './descriptor.js';
import { findHost } from './host.js';
import { hub, type NameSlot, type Pipeline } from './hub.js';
import { readOffSwitch } from './off-switch.js';
import { publish } from './publish.js';
import type { Tool } from './tool.js';
import type { ToolResult } from './types.js';

const LOAD_DEADLINE_MS = 50_000;

const changedNames = new Set<string>();
let batch: Promise<void> | undefined;
let started = false;

/**
 * Offers a tool to agents, or announces that an offered tool's fields (other than `name`) changed.
 * Resolves with whether the tool is registered. It never rejects: faults go to the console.
 */
export async function offer(tool: Tool): Promise<boolean> {
  if (!findHost()) return false;
  const { slots } = hub();
  const slot = slots.get(tool.name) ?? { offers: [] };
  slots.set(tool.name, slot);
  if (!slot.offers.includes(tool)) slot.offers.push(tool);
  await schedule([tool.name]);
  return slot.offers[0] === tool && (slot.published?.accepted ?? false);
}

export function withdraw(tool: Tool): void {
  const slot = hub().slots.get(tool.name);
  if (!slot) return;
  slot.offers = slot.offers.filter((other) => other !== tool);
  void schedule([tool.name]);
}

/** Applies the visitor's off switch to all tools. It also runs whenever another tab changes the switch. */
export function refreshRegistry(): Promise<void> {
  return schedule(hub().slots.keys());
}

/** Says on the console why a tool is not registered. The explanations load only when one is needed. */
export function reportRefusal(tool: Tool, cause?: unknown): false {
  import('./refusals.js').then(
    (refusals) => refusals.explain(tool, cause),
    () => console.error(tool.name, cause),
  );
  return false;
}

// Batches the registration changes of one task, because some hosts allow only a few.
function schedule(names: Iterable<string>): Promise<void> {
  for (const name of names) changedNames.add(name);
  return (batch ??= Promise.resolve().then(flush));
}

function flush(): void {
  batch = undefined;
  if (!started) {
    started = true;
    for (const type of ['storage', 'pageshow']) addEventListener(type, refreshRegistry);
  }
  readOffSwitch();
  const { slots } = hub();
  const names = [...changedNames];
  changedNames.clear();
  for (const name of names) {
    const slot = slots.get(name);
    if (slot) sync(slot);
    if (!slot?.offers.length) slots.delete(name);
  }
  hub().dispatchEvent(new Event('change'));
}

function sync(slot: NameSlot): void {
  const [tool, ...duplicates] = hub().off ? [] : slot.offers;
  for (const duplicate of duplicates) reportRefusal(duplicate, 'duplicate');
  const signature = tool && signatureOf(tool);
  if (signature === slot.published?.signature) return;
  slot.published?.controller.abort();
  slot.published = undefined;
  if (!signature) return;
  const controller = new AbortController();
  const accepted = publish(
    JSON.parse(signature),
    (input, signal) => dispatch(slot.offers[0] ?? tool, input, signal),
    controller.signal,
  ).then(
    () => true,
    (error) => !controller.signal.aborted && reportRefusal(tool, error),
  );
  slot.published = { signature, controller, accepted };
}

// Validates and serialises a tool's descriptor. Not every host validates one, and none names the tool that it refuses.
function signatureOf(tool: Tool): string | undefined {
  try {
    if (TOOL_NAME.test(tool.name) && tool.description.trim())
      return JSON.stringify({ ...describe(tool), exposedTo: tool.exposedTo });
    reportRefusal(tool);
  } catch (error) {
    reportRefusal(tool, error);
  }
  return undefined;
}

// The deadline keeps a stalled download from leaving a call unanswered, or from running it minutes later. This does not
// use `waitAtMost`, which would put every page with tools over its weight budget.
function loadPipeline(): Promise<Pipeline> {
  return new Promise((resolve, reject) => {
    import('./call/pipeline.js').then(resolve, reject);
    setTimeout(reject, LOAD_DEADLINE_MS);
  });
}

/** Calls a tool as a host does. */
export function dispatch(tool: Tool, input: unknown, signal?: AbortSignal): Promise<ToolResult> {
  return (hub().pipeline ??= loadPipeline()).then(
    (pipeline) => pipeline.callTool(tool, input, signal),
    () => {
      hub().pipeline = undefined;
      return {
        ok: false,
        error: { code: 'unavailable', message: 'The tool did not load. Nothing ran. Try again.' },
      };
    },
  );
}
