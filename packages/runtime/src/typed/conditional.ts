import { hub } from '../hub.js';
import type { TypedFunction } from '../register.js';
import { offer, reportRefusal, withdraw } from '../registry.js';
import type { Tool } from '../tool.js';

/** The plugin marks each `@conditional` function with its tool's name under this key. */
const TOOL_NAME: unique symbol = /* @__PURE__ */ Symbol.for('menupan.tool');

/** Offers a `@conditional` function until `signal` aborts. */
export async function offerConditional(fn: TypedFunction, signal?: AbortSignal): Promise<boolean> {
  const tool = hub().conditional.get((fn as { [TOOL_NAME]?: string })[TOOL_NAME] ?? '');
  if (!tool) return reportRefusal({ name: fn.name } as Tool, 'function');
  signal?.addEventListener('abort', () => withdraw(tool), { once: true });
  return offer(tool);
}
