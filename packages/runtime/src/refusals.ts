import { TOOL_NAME } from './descriptor.js';
import type { Tool } from './tool.js';

const explained = new WeakMap<object, string>();

/** Logs, once, why a tool is not registered and how to fix it. */
export function explain(tool: Tool, cause: unknown): void {
  const message = `Menupan: tool ${JSON.stringify(tool.name)} is not registered: ${reason(tool, cause)}`;
  const subject = tool.element ?? tool;
  if (explained.get(subject) === message) return;
  explained.set(subject, message);
  console.error(message, ...(tool.element ? [tool.element] : []));
}

function reason(tool: Tool, cause: unknown): string {
  if (cause === 'handler') return 'it has "handler", which WebMCP calls "execute". Rename it to "execute".';
  if (cause === 'execute')
    return 'it has no "execute" function. Add one. An instance needs methods tagged @tool, and an exported one needs @conditional on them too.';
  if (cause === 'function') {
    return 'register(fn) takes a function tagged @tool and @conditional, built with the Vite plugin. Tag it, or pass { name, description, execute }.';
  }
  if (cause === 'pages')
    return 'its @pages leave this address out. Add the address, if it should be offered here.';
  if (cause === 'schema')
    return 'its inputSchema must be an object with type "object", in JSON Schema, or a Standard Schema. Put each value in its "properties".';
  if (typeof tool.name !== 'string' || !TOOL_NAME.test(tool.name)) {
    return 'a name is 1 to 128 ASCII letters, digits, "_", "." or "-". Rename it.';
  }
  if (typeof tool.description !== 'string' || !tool.description.trim()) {
    return 'it has no description. Add one that says what it does and when to use it.';
  }
  if (cause === 'duplicate') return 'another tool on this page has the same name. Rename or remove one.';
  const hint = /^(NotAllowed|Security)Error$/.test((cause as Error | undefined)?.name ?? '')
    ? ' Check the Permissions-Policy ("tools") and Origin-Agent-Cluster headers.'
    : '';
  return `${String(cause)}${hint}`;
}
