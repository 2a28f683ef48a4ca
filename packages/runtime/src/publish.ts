import { findHost } from './host.js';
import { escapingLatin1 } from './latin1.js';
import type { Descriptor, ToolResult } from './types.js';

/** Registers a tool until `signal` aborts. Rejects if the host refuses it, whether the host throws or rejects. */
export async function publish(
  { exposedTo, ...descriptor }: Descriptor & { exposedTo?: string[] },
  execute: (input: unknown, signal?: AbortSignal) => Promise<ToolResult>,
  signal: AbortSignal,
): Promise<void> {
  const host = findHost();
  const registration = host?.registerTool(
    {
      ...descriptor,
      inputSchema: escapingLatin1(descriptor.inputSchema!),
      execute: (input, options) => execute(input, options?.signal).then(escapingLatin1),
    },
    { signal, exposedTo },
  );
  if (host?.unregisterTool) signal.onabort = () => host.unregisterTool?.(descriptor.name);
  await registration;
}
