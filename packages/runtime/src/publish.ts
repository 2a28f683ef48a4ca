import { findHost } from './host.js';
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

const LATIN_1 = /[\x80-\xff]/g;

const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
const escape = (letter: string): string => `\\u00${letter.charCodeAt(0).toString(16)}`;

/**
 * Returns an equal value whose Latin-1 letters (é, ß) serialise as escapes. Chromium's DevTools protocol cannot
 * parse JSON whose only non-ASCII letters are Latin-1, so outside agents would get the tool without its schema.
 */
function escapingLatin1<T extends object>(value: T): T {
  const json = JSON.stringify(value);
  if (!rawJSON || json.search(LATIN_1) < 0) return value;
  const toJSON = (): unknown =>
    JSON.parse(json, (_key, item: unknown) =>
      typeof item === 'string' ? rawJSON(JSON.stringify(item).replace(LATIN_1, escape)) : item,
    );
  return Object.defineProperty({ ...value }, 'toJSON', { value: toJSON });
}
