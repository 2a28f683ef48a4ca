/**
 * Runs in the page. `minimal` is a frozen `document.modelContext` with `registerTool` alone. `legacy` is
 * a `navigator.modelContext` that returns nothing, throws, and knows no signals.
 * Tests reach the tools, and count registration changes, through `window.minimalHost`.
 */
export function installMinimalHost(kind) {
  const tools = new Map();
  const host = (window.minimalHost = {
    changes: 0,
    getTools: async () => [...tools.values()],
    executeTool: async (tool, input, { signal = new AbortController().signal } = {}) =>
      JSON.stringify(await tool.execute(input, kind === 'legacy' ? {} : { signal })),
  });
  const add = (tool) => {
    if (tools.has(tool.name)) throw new Error('Duplicate tool name');
    tools.set(tool.name, tool);
    host.changes++;
  };
  const remove = (name) => {
    tools.delete(name);
    host.changes++;
  };
  if (kind === 'legacy') {
    Object.defineProperty(navigator, 'modelContext', {
      value: { registerTool: add, unregisterTool: remove },
    });
    return;
  }
  const registerTool = async (tool, options) => {
    add(tool);
    options?.signal?.addEventListener('abort', () => remove(tool.name));
  };
  Object.defineProperty(document, 'modelContext', { value: Object.freeze({ registerTool }) });
}
