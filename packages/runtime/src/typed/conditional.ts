import { hub } from '../hub.js';
import type { TypedFunction } from '../register.js';
import { offer, reportRefusal, withdraw } from '../registry.js';
import type { Tool } from '../tool.js';
import { FUNCTIONS, type Globals, TOOLS_LOADING } from './keys.js';

const globals = globalThis as Globals;

/** How many `register` calls still want each tool. */
const holds = new WeakMap<Tool, number>();

/** Offers a `@conditional` function until the signal of every call that asked for it has aborted. */
export async function offerConditional(fn: TypedFunction, signal?: AbortSignal): Promise<boolean> {
  await globals[TOOLS_LOADING];
  if (signal?.aborted) return false;
  const tool = [...hub().conditional.values()].find(({ name }) => functionOf(name) === fn);
  if (!tool) return reportRefusal({ name: fn.name } as Tool, 'function');
  const hold = (change: number): number => holds.set(tool, (holds.get(tool) ?? 0) + change).get(tool)!;
  hold(1);
  signal?.addEventListener('abort', () => hold(-1) || withdraw(tool), { once: true });
  return offer(tool);
}

function functionOf(name: string): unknown {
  try {
    return globals[FUNCTIONS]?.get(name)?.();
  } catch {
    // Its module is still running and has not reached the declaration, so nobody holds it yet.
    return undefined;
  }
}
